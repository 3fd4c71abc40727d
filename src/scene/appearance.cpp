#include "scene/appearance.h"

#include "scene/animation.h"
#include "scene/component_kind.h"
#include "scene/shapes.h"

namespace candela {
namespace {

void apply_override(Model& model, std::string_view key, const Value& value) {
    const size_t first = key.find('/');
    const size_t last = key.rfind('/');
    const std::string_view kind = key.substr(0, first);
    if (first == last || (kind != "node" && kind != "material"))
        fail("expected node/NAME/FIELD or material/NAME/FIELD");
    const std::string_view name = key.substr(first + 1, last - first - 1);
    const FieldAccess& field = find_field(kind == "node" ? node_fields() : material_fields(), key.substr(last + 1));
    bool matched = false;
    for (size_t i = 0; i < (kind == "node" ? model.nodes.size() : model.rest.materials.size()); ++i) {
        if ((kind == "node" ? model.nodes[i].name : model.rest.materials[i].name) != name) continue;
        matched = true;
        if (kind == "material") {
            field.set(&model.rest.materials[i], value);
            continue;
        }
        std::optional<dmat4>& matrix = model.nodes[i].matrix;
        if (matrix && field.name != "visible") {
            model.rest.nodes[i].transform = Transform::from_matrix(*matrix);
            matrix.reset();
        }
        field.set(&model.rest.nodes[i], value);
    }
    if (!matched) fail("the model has no such {}", kind);
}

Playback::Track track_of(const Model& model, const std::string& name, double seconds, bool loop) {
    const std::optional<size_t> animation =
        guarded([&] { return find_animation(model, name); }).value_or(model.animations.size());
    const double length = playing_duration(model, animation);
    return {animation,
            static_cast<float>(loop && length > 0 ? glm::mod(seconds, length) : std::clamp(seconds, 0.0, length))};
}

}  // namespace

template <class T, class Make>
std::shared_ptr<const T> Appearances::share(Shelf<T>& shelf, const Digest& key, const Make& make,
                                            std::shared_ptr<const Model> source) {
    if (std::shared_ptr<const T> kept = shelf[{key.low, key.high}].made.lock()) return kept;
    // Making it may sweep the shelf.
    const std::shared_ptr<const T> made = make();
    shelf[{key.low, key.high}] = {made, std::move(source)};
    if (geometries_.size() + models_.size() > next_sweep_) {
        const auto is_gone = [](const auto& entry) { return entry.second.made.expired(); };
        std::erase_if(models_, is_gone);
        std::erase_if(geometries_, is_gone);
        next_sweep_ = 2 * (geometries_.size() + models_.size()) + 64;
    }
    return made;
}

Appearance Appearances::of(const Scene& scene, Entity entity, Warnings* warnings) {
    Appearance appearance;
    if (const auto* instance = scene.find<ModelInstance>(entity)) {
        appearance = {instance->model, instance->variant};
    } else if (const auto* use = scene.find<ModelUse>(entity)) {
        if (const Asset* asset = scene.find_asset(use->asset)) appearance = {asset->model, use->variant};
    } else if (const auto* shape = scene.find<Shape>(entity)) {
        const Digest form = Digest().add(shape->kind, shape->size);
        appearance.model = share(
            models_,
            Digest(form).add(shape->colour, shape->checker, shape->metallic, shape->roughness, shape->emission), [&] {
                return std::make_shared<const Model>(shape_model(
                    *shape, share(geometries_, form, [&] { return shape_geometry(shape->kind, shape->size); })));
            });
    }
    const auto* overrides = scene.find<Overrides>(entity);
    if (!appearance.model || overrides == nullptr || overrides->values.empty()) return appearance;

    Digest key = Digest().add(appearance.model.get());
    for (const auto& [name, value] : overrides->values) key.add_all(name).add_all(value_text(value));
    const auto make = [&] {
        Model model = *appearance.model;
        for (const auto& entry : overrides->values) {
            const Result<> applied = guarded([&] { apply_override(model, entry.first, entry.second); },
                                             formatted("the override '{}' is kept, but does nothing", entry.first));
            if (!applied && warnings != nullptr) warnings->push_back(applied.error().message);
        }
        return std::make_shared<const Model>(std::move(model));
    };
    appearance.model = share(models_, key, make, appearance.model);
    return appearance;
}

std::optional<size_t> find_animation(const Model& model, const std::string& name) {
    if (name.empty()) return std::nullopt;
    const std::vector<std::string> names(std::from_range, model.animations | std::views::transform(&Animation::name));
    if (name == "none" && !std::ranges::contains(names, "none")) return names.size();
    return find_named(name, names, "animation");
}

Playback playback_of(const Scene& scene, Entity entity, const Model& model, double time) {
    if (const auto* animator = scene.find<Animator>(entity)) {
        const double since = time - animator->start;
        Playback playback{
            track_of(model, animator->animation, animator->offset + since * animator->speed, animator->loop)};
        if (animator->fade == 0 || since >= animator->fade) return playback;
        playback.from =
            track_of(model, animator->from, animator->from_offset + since * animator->from_speed, animator->from_loop);
        playback.share = static_cast<float>(std::max(since / animator->fade, 0.0));
        return playback;
    }
    const auto* instance = scene.find<ModelInstance>(entity);
    return {instance != nullptr ? Playback::Track{instance->animation, static_cast<float>(instance->time + time)}
                                : Playback::Track{model.animations.size()}};
}

bool is_solid(const Scene& scene, Entity entity) {
    const auto* use = scene.find<ModelUse>(entity);
    const auto* shape = scene.find<Shape>(entity);
    return use != nullptr ? use->solid : shape == nullptr || shape->solid;
}

float playing_duration(const Scene& scene) {
    float end = 0;
    for (const Entity entity : scene.entities_with<ModelInstance>()) {
        const ModelInstance& instance = *scene.find<ModelInstance>(entity);
        end = std::max(end, playing_duration(*instance.model, instance.animation) - instance.time);
    }
    Appearances appearances;
    for (const Entity entity : scene.entities_with<Animator>()) {
        const Animator& animator = *scene.find<Animator>(entity);
        const std::shared_ptr<const Model> model = appearances.of(scene, entity).model;
        if (!model || animator.speed == 0 || !scene.visible(entity)) continue;
        const float length = playing_duration(*model, playback_of(scene, entity, *model, 0).to.animation);
        end = std::max(end, static_cast<float>(animator.start) + length / std::abs(animator.speed));
    }
    return end;
}

}  // namespace candela
