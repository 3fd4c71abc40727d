// The description of each component. Another takes only its struct, and an entry in built_in_kinds().

#include "core/text.h"
#include "scene/component_kind.h"

namespace candela {
namespace {

constexpr Range any_place{-1e15, 1e15};
constexpr Range any_length{0, 1e9};
constexpr Range any_light{0, 1e12};
constexpr Range any_time{-1e9, 1e9};
constexpr Range any_share{0, 1};
constexpr Range any_colour{0, 1, Range::Of::colour};
constexpr Range up_to_right_angle{0, 1.5708, Range::Of::radians};
constexpr Range any_reach{0, std::numeric_limits<double>::infinity()};

}  // namespace

// These are found by their argument's namespace.
// NOLINTBEGIN(misc-use-internal-linkage)
constexpr std::array<std::string_view, 3> describe(Tag<Light::Kind> /*tag*/) { return {"sun", "point", "spot"}; }
constexpr std::array<std::string_view, 2> describe(Tag<Volume::Shape> /*tag*/) { return {"box", "sphere"}; }
constexpr std::array<std::string_view, 3> describe(Tag<AlphaMode> /*tag*/) { return {"opaque", "mask", "blend"}; }

constexpr auto describe(Tag<Transform> /*tag*/) {
    return std::tuple{field("translation", &Transform::translation, any_place, "From its parent, in metres."),
                      field("rotation", &Transform::rotation, "From its parent's."),
                      field("scale", &Transform::scale, any_place, "Along its own axes.")};
}

constexpr auto describe(Tag<Volume> /*tag*/) {
    return std::tuple{
        field("shape", &Volume::shape, "Of the region around the entity."),
        field("half_size", &Volume::half_size, any_length, "In metres. A sphere's radius is the largest."),
        field("blend", &Volume::blend, any_length, "The metres beyond its surface over which it fades out."),
        field("priority", &Volume::priority, Range{-1000, 1000},
              "Where several overlap, the highest counts first, and then the smallest.")};
}
// NOLINTEND(misc-use-internal-linkage)

namespace {

ComponentKind overrides_kind() {
    const auto read = [](const Scene& scene, Entity entity) {
        const auto* found = scene.find<Overrides>(entity);
        return found != nullptr ? std::optional(found->values) : std::nullopt;
    };
    const auto write = [](Scene& scene, Entity entity, std::optional<Fields> values) {
        if (!values) return scene.remove<Overrides>(entity);
        std::erase_if(*values, [](const auto& entry) { return entry.second == Value(); });
        // A file must be able to hold them.
        for (const auto& entry : *values) {
            const Value& value = entry.second;
            const auto* list = std::get_if<Numbers>(&value);
            if (list != nullptr || std::holds_alternative<double>(value))
                value_or_fail(guarded(
                    [&] { numbers_in(value, list != nullptr ? std::max<size_t>(list->size(), 2) : 1, false, {}); },
                    entry.first));
        }
        scene.set(entity, Overrides{std::move(*values)});
    };
    const auto get = [](const Scene& scene, Entity entity, std::string_view key) {
        const Fields& values = scene.find<Overrides>(entity)->values;
        const auto found = values.find(key);
        return found != values.end() ? found->second : Value();
    };
    const auto set = [write](Scene& scene, Entity entity, const std::string& key, const Value& value) {
        Fields values = scene.find<Overrides>(entity)->values;
        values[key] = value;
        write(scene, entity, std::move(values));
    };
    return {read,
            write,
            get,
            set,
            [](const Scene& scene, Entity entity) { return scene.has<Overrides>(entity); },
            "overrides",
            "Changes to its model, each named `node/NAME/FIELD` or `material/NAME/FIELD`. A shape's node and material "
            "are named `shape`."};
}

std::deque<ComponentKind> built_in_kinds() {
    using Env = EnvironmentLight;
    constexpr const char* solid = "Whether it stops walkers and ray casts.";
    return {
        component<Transform>("transform", "Every entity has one.", describe(Tag<Transform>{})),
        component<ModelUse>("model", "Shows a model file.",
                            field("asset", &ModelUse::asset, "The file, in any format that Candela reads."),
                            field("variant", &ModelUse::variant, "A material variant of the file."),
                            field("solid", &ModelUse::solid, solid)),
        component<Shape>(
            "shape", "Shows a simple shape about the entity, unless it has a model.",
            field("kind", &Shape::kind, "A plane faces +Y, and a cylinder stands along it."),
            field("size", &Shape::size, any_length, "In metres."),
            field("colour", &Shape::colour, any_colour, "Linear."),
            field("checker", &Shape::checker, any_length, "The side of its squares, in metres. 0 is plain."),
            field("metallic", &Shape::metallic, any_share, "1 is a metal."),
            field("roughness", &Shape::roughness, any_share, "0 is polished."),
            field("emission", &Shape::emission, any_light, "Its glow, in cd/m²."),
            field("solid", &Shape::solid, solid)),
        overrides_kind(),
        component<Animator>(
            "animator", "Plays its model's animation. Without one, a model is at rest.",
            field("animation", &Animator::animation, "By name or number. Empty for those that go together."),
            field("start", &Animator::start, any_time, "The scene's time at which it is at `offset`."),
            field("offset", &Animator::offset, any_time, "Seconds into the animation."),
            field("speed", &Animator::speed, Range{-1000, 1000}, "0 holds it still."),
            field("loop", &Animator::loop, "Whether it begins again at its end."),
            field("fade", &Animator::fade, any_length, "Seconds after `start` over which it takes over from `from`."),
            field("from", &Animator::from, "The animation that fades out."),
            field("from_offset", &Animator::from_offset, any_time, "That one's offset."),
            field("from_speed", &Animator::from_speed, Range{-1000, 1000}, "Its speed."),
            field("from_loop", &Animator::from_loop, "Whether it loops.")),
        component<Camera>(
            "camera", "It looks along its -Z, with +Y up.",
            field("orthographic", &Camera::orthographic, "Whether its rays are parallel."),
            field("vertical_fov", &Camera::vertical_fov, Range{0.0001, 3.13, Range::Of::radians}, "In radians."),
            field("half_size", &Camera::half_size, Range{1e-9, 1e9}, "Of an orthographic view, in metres."),
            field("near", &Camera::near, any_length, "The least depth that shows, in metres."),
            field("far", &Camera::far, any_reach, "The greatest.")),
        component<Light>("light", "A sun or a spot light shines along its -Z.",
                         field("kind", &Light::kind, "A sun is infinitely far."),
                         field("colour", &Light::colour, any_colour, "Linear."),
                         field("intensity", &Light::intensity, any_light, "Lux for a sun, and else candela."),
                         field("range", &Light::range, any_reach, "Metres at which a lamp has faded out."),
                         field("inner_angle", &Light::inner_angle, up_to_right_angle,
                               "From a spot light's axis to where it begins to fade, in radians."),
                         field("outer_angle", &Light::outer_angle, up_to_right_angle, "To where it ends."),
                         field("sun_size", &Light::sun_size, up_to_right_angle, "Across a sun's disc, in radians.")),
        component<Env>("environment", "The light from all around. The first that is not hidden counts.",
                       field("kind", &Env::kind, "A sky follows the brightest sun."),
                       field("radiance", &Env::radiance, any_length, "Of an even one, in cd/m²."),
                       field("map", &Env::map, "An .hdr or .exr file."), field("", &Env::lighting)),
        component<Clouds>("clouds", "The first that is not hidden counts.", describe(Tag<Clouds>{})),
        component<Fog>("fog", "The first that is not hidden counts.", describe(Tag<Fog>{})),
        component<ReflectionProbe>("reflection_probe",
                                   "Glossy surfaces within it reflect what its centre sees, in a GPU's raster modes.",
                                   field("", &ReflectionProbe::volume),
                                   field("parallax", &ReflectionProbe::parallax,
                                         "Whether what it sees is taken to lie on its surface, and not far away.")),
        component<IrradianceVolume>("irradiance_volume",
                                    "The probes of indirect light fill one box around all of these.",
                                    field("half_size", &IrradianceVolume::half_size, Range{1e-6, 1e9}, "In metres.")),
        component<PostVolume>("post_volume", "A camera within it has its look.", field("", &PostVolume::volume),
                              field("", &PostVolume::look)),
        component<Walker>(
            "walker", "Walks, with its feet at the entity. It climbs stairs and slides along walls.",
            field("height", &Walker::height, Range{0.01, 1000}, "In metres."),
            field("radius", &Walker::radius, Range{0.01, 1000}, "In metres."),
            field("step", &Walker::step, Range{0, 1000}, "The highest that it climbs, in metres."),
            field("slope", &Walker::slope, Range{0, 1.5, Range::Of::radians},
                  "The steepest that it stands on, in radians."),
            field("gravity", &Walker::gravity, Range{0, 1000}, "In metres a second squared."),
            field("steered", &Walker::steered, "Whether the player steers it, and tilts any camera under it."),
            field("speed", &Walker::speed, Range{0, 100}, "When steered, in metres a second."),
            field("jump", &Walker::jump, Range{0, 100}, "The speed at which it then leaves the ground."),
            field("velocity", &Walker::velocity, Range{-100, 100}, "Along the world's axes, in metres a second."),
            field("grounded", &Walker::grounded, "Whether it stands on something.")),
        component<Script>("script", "Runs a [script](scripting.md) while the scene plays and the entity is not hidden.",
                          field("asset", &Script::asset, "A .lua file.")),
    };
}

std::deque<ComponentKind>& all_kinds() {
    static std::deque<ComponentKind> kinds = built_in_kinds();
    return kinds;
}

}  // namespace

const std::deque<ComponentKind>& component_kinds() { return all_kinds(); }

void add_component_kind(ComponentKind kind) {
    if (find_component_kind(kind.name) != nullptr) fail_usage("there is already a component '{}'", kind.name);
    all_kinds().push_back(std::move(kind));
}

const ComponentKind* find_component_kind(std::string_view name) {
    const auto found = std::ranges::find(all_kinds(), name, &ComponentKind::name);
    return found != all_kinds().end() ? &*found : nullptr;
}

const ComponentKind& component_kind(std::string_view name) {
    if (const ComponentKind* kind = find_component_kind(name)) return *kind;
    std::vector<std::string> names;
    for (const ComponentKind& kind : all_kinds()) names.emplace_back(kind.name);
    fail("there is no component '{}'; there are {}", name, join(names));
}

std::span<const FieldAccess> project_fields() {
    static const std::vector<FieldAccess> fields = access_to<Project>(std::tuple{
        field("title", &Project::title, "Of the player's window. Empty for the file's name."),
        field("quality", &Project::quality, "As `--quality`."),
        field("frame_cap", &Project::frame_cap, Range{0, 1000},
              "The most frames a second that are played. 0 is no limit."),
        field("camera", &Project::camera, "The id or the name of the first camera. Empty for the first in the scene."),
        field("fixed_exposure", &Project::fixed_exposure, Range{-64, 64}, "As `--exposure`. Null meters it."),
        field("tonemap", &Project::tonemap, "As `--tonemap`."), field("", &Project::look)});
    return fields;
}

std::span<const FieldAccess> node_fields() {
    static const std::vector<FieldAccess> fields = access_to<NodeState>(
        std::tuple{field("", &NodeState::transform), field("visible", &NodeState::visible, "With all under it.")});
    return fields;
}

std::span<const FieldAccess> material_fields() {
    using M = Material;
    static const std::vector<FieldAccess> fields = access_to<M>(std::tuple{
        field("base_colour", &M::base_colour, any_colour, "Linear, with alpha."),
        field("metallic", &M::metallic, any_share, "1 is a metal."),
        field("roughness", &M::roughness, any_share, "0 is polished."),
        field("emission", &M::emission, any_light, "Its glow, in cd/m²."),
        field("emission_strength", &M::emission_strength, any_light, "Multiplies that."),
        field("normal_scale", &M::normal_scale, Range{-100, 100}, "Of its normal map's slopes."),
        field("ior", &M::ior, Range{1, 10}, "The index of refraction."),
        field("specular", &M::specular, any_share, "Scales the gloss of what is not metal."),
        field("transmission", &M::transmission, any_share, "1 is glass."),
        field("thickness", &M::thickness, any_length, "Above 0, the mesh bounds a volume."),
        field("attenuation_colour", &M::attenuation_colour, any_colour, "What white becomes within it."),
        field("attenuation_distance", &M::attenuation_distance, any_reach, "After these metres."),
        field("coat", &M::coat, any_share, "A clear coat."),
        field("coat_roughness", &M::coat_roughness, any_share, "Of that."),
        field("sheen_colour", &M::sheen_colour, any_colour, "Of a cloth's sheen."),
        field("sheen_roughness", &M::sheen_roughness, any_share, "Of that."),
        field("iridescence", &M::iridescence, any_share, "A thin film."),
        field("anisotropy", &M::anisotropy, any_share, "Stretches its highlights."),
        field("translucency", &M::translucency, any_share, "The share of diffuse light that leaves by the other side."),
        field("alpha_mode", &M::alpha_mode, "What alpha does."),
        field("alpha_cutoff", &M::alpha_cutoff, any_share, "Below this, a mask is cut out."),
        field("double_sided", &M::double_sided, "Whether its back shows."),
        field("unlit", &M::unlit, "Whether it shows its colour as it is.")});
    return fields;
}

}  // namespace candela
