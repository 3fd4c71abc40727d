#include "support/set.h"

#include <glm/gtc/constants.hpp>

#include "engine/open_model.h"

namespace candela::testing {

Geometry square(float half) {
    Geometry geometry{.triangles = {{0, 1, 2}, {0, 2, 3}}};
    for (const vec2 corner : {vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, 1)})
        geometry.vertices.push_back({vec3(corner * half, 0), {0, 0, 1}, corner * vec2(0.5f, -0.5f) + 0.5f});
    return geometry;
}

Geometry ball(float radius) {
    constexpr uint32_t rings = 32;
    constexpr uint32_t segments = 64;
    Geometry geometry;
    for (uint32_t ring = 0; ring <= rings; ++ring) {
        for (uint32_t segment = 0; segment < segments; ++segment) {
            const vec2 angles = vec2(segment, ring) * (glm::pi<float>() / rings);
            const float across = ring % rings == 0 ? 0 : std::sin(angles.y);
            const vec3 normal(across * std::sin(angles.x), std::cos(angles.y), across * std::cos(angles.x));
            geometry.vertices.push_back({normal * radius, normal});
            const uint32_t here = ring * segments + segment;
            const uint32_t next = ring * segments + (segment + 1) % segments;
            if (ring + 1 < rings) geometry.triangles.emplace_back(here, here + segments, next + segments);
            if (ring > 0 && ring < rings) geometry.triangles.emplace_back(here, next + segments, next);
        }
    }
    return geometry;
}

Geometry cuboid(const vec3& half) {
    Geometry geometry;
    const Geometry face = square(1);
    for (uint32_t side = 0; side < 6; ++side) {
        for (const uvec3& triangle : face.triangles) geometry.triangles.push_back(triangle + 4 * side);
        for (const Vertex& vertex : face.vertices) {
            vec3 corner = vec3(vec2(vertex.position), 1) * (side < 3 ? vec3(1) : vec3(-1, 1, -1));
            for (uint32_t turn = 0; turn < side % 3; ++turn) corner = {corner.z, corner.x, corner.y};
            geometry.vertices.push_back({corner * half});
        }
    }
    return geometry;
}

Geometry patchwork(Random& random, uint32_t side, float half) {
    Geometry geometry;
    for (uint32_t y = 0; y <= side; ++y) {
        for (uint32_t x = 0; x <= side; ++x) {
            const vec2 place = (vec2(x, y) + 0.4f * random.square()) / static_cast<float>(side);
            geometry.vertices.push_back({vec3((2.0f * place - 1.0f) * half, 0)});
            if (x == side || y == side) continue;
            const uint32_t corner = y * (side + 1) + x;
            geometry.triangles.emplace_back(corner, corner + 1, corner + side + 2);
            geometry.triangles.emplace_back(corner, corner + side + 2, corner + side + 1);
        }
    }
    return geometry;
}

std::shared_ptr<const Model> flapping_square(const Material& material) {
    Geometry geometry = square(0.4f);
    geometry.influences = {{0, 1}, {1, 1}, {1, 1}, {0, 1}};
    geometry.morph_targets = {{.positions = {{-0.3f, 0, 0}, {0, 0, 0}, {0, 0, 0}, {-0.3f, 0, 0}}}};
    geometry.finish();
    Model model;
    const Primitive primitive{std::make_shared<Geometry>(std::move(geometry)), model.rest.materials.add(material)};
    const Id<Skin> skin = model.skins.add({{NodeId(1), NodeId(2)}, {dmat4(1), dmat4(1)}});
    model.order = model.shown = {model.nodes.add({.mesh = model.meshes.add({{primitive}}), .skin = skin}),
                                 model.nodes.add({}), model.nodes.add({})};
    model.rest.nodes = {{.weights = {0}}, {}, {}};
    const auto widen = [](Pose& pose, std::span<const float> value) { pose.nodes[0].weights[0] = value[0]; };
    const auto lift = [](Pose& pose, std::span<const float> value) {
        pose.nodes[2].transform.translation.y = value[0];
    };
    model.animations.push_back(
        {.channels = {{.target = "weights", .apply = widen, .node = NodeId(0), .times = {0, 1}, .values = {0, 1}},
                      {.target = "joint", .apply = lift, .node = NodeId(2), .times = {0, 1}, .values = {0, 0.5f}}}});
    return std::make_shared<Model>(std::move(model));
}

Material white_mirror() { return {.metallic = 1, .roughness = 0}; }

Material matte(const vec3& colour) { return {.base_colour = vec4(colour, 1), .metallic = 0, .specular = 0}; }

Material glowing(const vec3& radiance) {
    Material material = matte(vec3(0));
    material.emission = radiance;
    return material;
}

Material clear_glass(bool solid) {
    return {.metallic = 0, .roughness = 0, .transmission = 1, .thickness = solid ? 1.0f : 0.0f};
}

Texture painted(uvec2 size, Encoding encoding, const std::function<Rgba8(uint32_t, uint32_t)>& paint) {
    const auto image = std::make_shared<MipChain>(size);
    for (uint32_t i = 0; i < size.x * size.y; ++i) image->level(0)[i] = paint(i % size.x, i / size.x);
    image->finish(encoding);
    return {.image = image, .wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp};
}

std::string name_of_way(const ::testing::TestParamInfo<Way>& test) {
    const auto [mode, on_gpu] = test.param;
    return to_text(mode) + (on_gpu == Way(mode).on_gpu ? "" : on_gpu ? "_on_gpu" : "_on_cpu");
}

Set::Set(Way way)
    : settings{.mode = way.mode,
               .device = {way.on_gpu ? DeviceChoice::Kind::gpu : DeviceChoice::Kind::cpu},
               .resolution = {32, 32},
               .samples = way.mode == Mode::path ? 64 : 1,
               .denoise = false,
               .environment = {EnvironmentChoice::Kind::uniform},
               .exposure = 0,
               .path = {.filter = PixelFilter::box},
               .raster = {.shadow_size = 512, .probes = 1000}},
      camera(scene.create("camera", {.translation = {0, 0, 10}})) {
    scene.set(camera, Camera{.orthographic = true});
}

Entity Set::add(Geometry geometry, const Material& material, const Transform& transform) {
    geometry.finish();
    Model model;
    const Primitive primitive{std::make_shared<Geometry>(std::move(geometry)), model.rest.materials.add(material)};
    model.order = model.shown = {model.nodes.add({.mesh = model.meshes.add({{primitive}})})};
    model.rest.nodes.emplace_back();
    const Entity entity = scene.create("shape", transform);
    scene.set(entity, ModelInstance{std::make_shared<Model>(std::move(model))});
    return entity;
}

Entity Set::add_sun(const dvec3& to_sun, float lux) {
    const Entity entity = scene.create("sun", {.rotation = dquat(dvec3(0, 0, 1), glm::normalize(to_sun))});
    scene.set(entity, Light{.kind = Light::Kind::sun, .intensity = lux});
    return entity;
}

void Set::show_example() {
    scene.destroy(camera);
    value_or_fail(open_model(scene, {CANDELA_SOURCE "/examples/still_life.glb"}));
    surround(vec3(0.5f));
    settings.resolution = {53, 30};
    settings.samples = 8;
}

Image<vec4> Set::data(OutputChannel channel) const {
    Settings wanted = settings;
    wanted.channel = channel;
    return value_or_fail(render_still(scene, wanted, Colours::radiance)).data.at(channel);
}

FrameReport Live::draw() {
    stage.change(set.settings);
    stage.show(follower.take_snapshot(set.scene));
    return stage.draw();
}

size_t passes_named(const FrameReport& report, std::string_view name) {
    return std::ranges::count(report.passes, name, &PassTime::name);
}

uint64_t solid_triangles(const FrameReport& report) {
    uint64_t sum = 0;
    for (const PassTime& pass : report.passes) sum += pass.name.ends_with("surfaces") ? pass.triangles : 0;
    return sum;
}

vec4 around(const Image<vec4>& image, vec2 place, float reach) {
    vec4 sum(0);
    float count = 0;
    for (uint32_t y = 0; y < image.height(); ++y) {
        for (uint32_t x = 0; x < image.width(); ++x) {
            const vec2 centre = ((vec2(x, y) + 0.5f) / vec2(image.size()) - 0.5f) * vec2(2, -2);
            if (glm::distance(centre, place) > reach) continue;
            sum += image[x, y];
            ++count;
        }
    }
    return sum / count;
}

double distance(const Image<vec4>& one, const Image<vec4>& other) {
    double sum = 0;
    for (size_t i = 0; i < one.pixels().size(); ++i)
        sum += glm::distance(glm::min(one.pixels()[i], 1.0f), glm::min(other.pixels()[i], 1.0f));
    return sum / static_cast<double>(one.pixels().size());
}

::testing::AssertionResult near(const vec3& found, const vec3& expected, float share) {
    const bool close = glm::all(glm::lessThanEqual(glm::abs(found - expected), glm::abs(expected) * share + 1e-4f));
    return ::testing::AssertionResult(close) << "found " << to_text(found) << " for " << to_text(expected);
}

}  // namespace candela::testing
