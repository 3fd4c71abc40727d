#include "engine/data_channels.h"

#include <nlohmann/json.hpp>

#include "core/parallel.h"
#include "scene/follower.h"

namespace candela {
namespace {

// Multiplying by an odd number gives each id below 2^24 a colour of its own, far from its neighbours'.
Rgba8 colour_of_id(uint32_t id) { return {uvec3(id * 0x9e3779u) >> uvec3(16, 8, 0) & 255u, 255}; }

template <class Value>
Image<vec4> for_each_pixel(uvec2 size, const Value& value) {
    Image<vec4> image(size);
    parallel_for(size.y, [&](size_t y) {
        for (size_t x = 0; x < size.x; ++x) image[x, y] = value(x, y);
    });
    return image;
}

// In pixels from the picture's middle, with y down. It is not a number behind the camera.
dvec2 place_in(const PlacedCamera& placed, const PlacedGeometry& shape, const Sight& sight, uint32_t height) {
    const auto corner = [&](int i) { return dvec3(shape.geometry->vertices[sight.corners[i]].position); };
    const dvec2 share = sight.barycentric;
    const dvec3 point = transform_point(
        shape.world_from_object, corner(0) + (corner(1) - corner(0)) * share.x + (corner(2) - corner(0)) * share.y);
    const dvec3 seen = (point - dvec3(placed.world_from_view[3])) * dmat3(placed.world_from_view);
    const Camera& camera = placed.camera;
    const double half_height =
        camera.orthographic ? std::abs(camera.half_size.y) : -seen.z * std::tan(camera.vertical_fov / 2.0);
    return half_height > 0 ? dvec2(seen.x, -seen.y) * (height / 2.0 / half_height) : dvec2(NAN);
}

// For each shape, the same one before. One that was not there yet stands for itself.
std::vector<const PlacedGeometry*> match_shapes(const Shapes& now, const Shapes& before) {
    std::multimap<uint32_t, const PlacedGeometry*> earlier;
    for (const PlacedGeometry& placed : before.geometries) earlier.emplace(placed.object, &placed);
    std::vector<const PlacedGeometry*> matches;
    for (const PlacedGeometry& placed : now.geometries) {
        const auto found = earlier.lower_bound(placed.object);
        const PlacedGeometry* same =
            found != earlier.end() && found->first == placed.object ? earlier.extract(found).mapped() : &placed;
        matches.push_back(same->geometry->vertices.size() == placed.geometry->vertices.size() ? same : &placed);
    }
    return matches;
}

Image<vec4> motion_of(const Image<Sight>& sights, const Filmed& now, const Filmed& before) {
    const std::vector<const PlacedGeometry*> earlier = match_shapes(now.shapes, before.shapes);
    return for_each_pixel(sights.size(), [&](size_t x, size_t y) {
        const Sight& sight = sights[x, y];
        if (sight.shape == shading::none) return vec4(0);
        const vec2 step = place_in(before.camera, *earlier[sight.shape], sight, sights.height()) -
                          place_in(now.camera, now.shapes.geometries[sight.shape], sight, sights.height());
        return is_finite(step) ? vec4(step, 0, 0) : vec4(0);
    });
}

vec4 value_of(OutputChannel channel, const Sight& sight, const Shapes& shapes) {
    if (sight.shape == shading::none) return vec4(0);
    if (channel == OutputChannel::normal) return {sight.normal, 0};
    if (channel == OutputChannel::albedo) return {sight.albedo, 0};
    const PlacedGeometry& placed = shapes.geometries[sight.shape];
    return {channel == OutputChannel::object ? placed.object : placed.material.index() + 1, 0, 0, 0};
}

// White is the nearest point, dark grey the farthest, and black is nothing.
Image<Rgba8> depth_as_grey(const Image<vec4>& depth) {
    float nearest = std::numeric_limits<float>::max();
    float farthest = 0;
    for (const vec4& pixel : depth.pixels()) {
        const float metres = pixel.x;
        if (metres > 0) nearest = std::min(nearest, metres);
        farthest = std::max(farthest, metres);
    }
    Image<Rgba8> grey(depth.size());
    std::ranges::transform(depth.pixels(), grey.pixels().begin(), [&](const vec4& pixel) {
        const float metres = pixel.x;
        const float share = farthest > nearest ? (metres - nearest) / (farthest - nearest) : 0;
        return Rgba8(vec3(metres > 0 ? 255.5f - 223 * share : 0), 255);
    });
    return grey;
}

}  // namespace

std::map<OutputChannel, Image<vec4>> make_data(const Film& film, Channels wanted, const Filmed* now,
                                               const Filmed* before) {
    std::map<OutputChannel, Image<vec4>> data;
    for (const OutputChannel channel : wanted.each()) {
        if (channel == OutputChannel::depth) {
            data[channel] =
                for_each_pixel(film.depth.size(), [&](size_t x, size_t y) { return vec4(film.depth[x, y], 0, 0, 0); });
        } else if (channel == OutputChannel::motion) {
            data[channel] = motion_of(film.sights, *now, *before);
        } else if (channel != OutputChannel::colour) {
            data[channel] = for_each_pixel(film.sights.size(), [&](size_t x, size_t y) {
                return value_of(channel, film.sights[x, y], now->shapes);
            });
        }
    }
    return data;
}

Image<Rgba8> data_as_picture(OutputChannel channel, const Image<vec4>& values) {
    using enum OutputChannel;
    if (channel == depth) return depth_as_grey(values);
    const auto as_bytes = [](const vec3& shares) { return Rgba8(glm::clamp(shares, 0.0f, 1.0f) * 255.0f + 0.5f, 255); };
    Image<Rgba8> picture(values.size());
    std::ranges::transform(values.pixels(), picture.pixels().begin(), [&](const vec3& value) {
        if (channel == albedo) return Rgba8(srgb_byte(value.x), srgb_byte(value.y), srgb_byte(value.z), 255);
        if (channel == normal) return as_bytes(value == vec3(0) ? value : 0.5f + 0.5f * value);
        return channel == motion ? as_bytes(0.5f + value / 32.0f) : colour_of_id(static_cast<uint32_t>(value.x));
    });
    return picture;
}

std::string describe_ids(const Scene& scene) {
    using nlohmann::ordered_json;
    ordered_json table{{"objects", ordered_json::array()}, {"materials", ordered_json::array()}};
    const auto add = [](ordered_json& list, const std::string& name) {
        const auto id = static_cast<uint32_t>(list.size() + 1);
        const Rgba8 colour = colour_of_id(id);
        list.push_back(
            {{"id", id}, {"name", name}, {"colour", formatted("#{:02x}{:02x}{:02x}", colour.r, colour.g, colour.b)}});
    };
    Follower follower;
    const Snapshot snapshot = follower.take_snapshot(scene);
    for (const std::string& name : follower.object_names(scene)) add(table["objects"], name);
    for (const Material& material : *snapshot.materials) add(table["materials"], material.name);
    return table.dump(1, ' ', false, ordered_json::error_handler_t::replace) + "\n";
}

}  // namespace candela
