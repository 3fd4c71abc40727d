#include "scene/shapes.h"

namespace candela {
namespace {

constexpr uint32_t around_steps = 48;

// A sheet of cells. vertex_at(u, v) takes shares from 0 to 1, which run to the right and up its front.
template <class VertexAt>
void add_sheet(Geometry& geometry, uvec2 cells, const VertexAt& vertex_at) {
    const auto first = static_cast<uint32_t>(geometry.vertices.size());
    for (uint32_t y = 0; y <= cells.y; ++y) {
        for (uint32_t x = 0; x <= cells.x; ++x) geometry.vertices.push_back(vertex_at(vec2(x, y) / vec2(cells)));
    }
    for (uint32_t cell = 0; cell < cells.x * cells.y; ++cell) {
        const uint32_t low = first + cell + cell / cells.x;
        const uint32_t high = low + cells.x + 1;
        for (const uvec3 corners : {uvec3(low, low + 1, high + 1), uvec3(low, high + 1, high)}) {
            const auto at = [&](int i) { return geometry.vertices[corners[i]].position; };
            if (at(0) != at(1) && at(1) != at(2) && at(2) != at(0)) geometry.triangles.push_back(corners);
        }
    }
}

void add_face(Geometry& geometry, const vec3& size, const vec3& right, const vec3& up) {
    const vec3 normal = glm::cross(right, up);
    add_sheet(geometry, uvec2(1), [&](vec2 share) {
        return Vertex{(right * (share.x - 0.5f) + up * (share.y - 0.5f) + normal / 2.0f) * size, normal,
                      share * vec2(glm::length(right * size), glm::length(up * size))};
    });
}

// The seam's two sides get the very same place.
vec3 way_around(float share) {
    const float angle = glm::two_pi<float>() * glm::fract(share);
    return {std::sin(angle), 0, std::cos(angle)};
}

void add_round(Geometry& geometry, Shape::Kind kind, const vec3& size) {
    const float girth = glm::pi<float>() * (size.x + size.z) / 2;
    const auto normal_of = [&](const vec3& way) { return unit_or_zero(way / glm::max(size, 1e-9f)); };
    if (kind == Shape::Kind::sphere) {
        add_sheet(geometry, {around_steps, around_steps / 2}, [&](vec2 share) {
            const float angle = glm::pi<float>() * share.y;
            const vec3 way = way_around(share.x) * (share.y < 1 ? std::sin(angle) : 0) - vec3(0, std::cos(angle), 0);
            return Vertex{way * size / 2.0f, normal_of(way), share * vec2(girth, glm::half_pi<float>() * size.y)};
        });
        return;
    }
    add_sheet(geometry, {around_steps, 1}, [&](vec2 share) {
        const vec3 way = way_around(share.x);
        return Vertex{(way / 2.0f + vec3(0, share.y - 0.5f, 0)) * size, normal_of(way), share * vec2(girth, size.y)};
    });
    for (const float side : {-1.0f, 1.0f}) {
        add_sheet(geometry, {around_steps, 1}, [&](vec2 share) {
            const vec3 place =
                (way_around(share.x) * (side > 0 ? 1 - share.y : share.y) + vec3(0, side, 0)) * size / 2.0f;
            return Vertex{place, {0, side, 0}, {place.x, place.z}};
        });
    }
}

// Two squares each way.
std::shared_ptr<const MipChain> checker_image() {
    static const std::shared_ptr<const MipChain> image = [] {
        constexpr uint32_t side = 256;
        const auto made = std::make_shared<MipChain>(uvec2(side));
        for (uint32_t i = 0; i < side * side; ++i)
            made->level(0)[i] = {uvec3((i % side < side / 2) == (i / side < side / 2) ? 255 : 205), 255};
        made->finish(Encoding::srgb);
        return made;
    }();
    return image;
}

}  // namespace

std::shared_ptr<const Geometry> shape_geometry(Shape::Kind kind, const vec3& size) {
    Geometry geometry;
    if (kind == Shape::Kind::plane) {
        add_face(geometry, {size.x, 0, size.z}, {1, 0, 0}, {0, 0, -1});
    } else if (kind == Shape::Kind::box) {
        for (const float side : {-1.0f, 1.0f}) {
            add_face(geometry, size, {side, 0, 0}, {0, 1, 0});
            add_face(geometry, size, {0, 0, side}, {0, 1, 0});
            add_face(geometry, size, {1, 0, 0}, {0, 0, side});
        }
    } else {
        add_round(geometry, kind, size);
    }
    geometry.finish();
    return std::make_shared<const Geometry>(std::move(geometry));
}

Model shape_model(const Shape& shape, std::shared_ptr<const Geometry> geometry) {
    Material material{.name = "shape",
                      .base_colour = {shape.colour, 1},
                      .metallic = shape.metallic,
                      .roughness = shape.roughness,
                      .emission = shape.emission,
                      .double_sided = shape.kind == Shape::Kind::plane};
    if (shape.checker > 1e-9f) {
        vec2 scale(0.5f / shape.checker);
        // Squares meet at the seam only where a whole number of pairs goes around.
        const float girth = glm::pi<float>() * (shape.size.x + shape.size.z) / 2;
        const bool is_round = shape.kind == Shape::Kind::sphere || shape.kind == Shape::Kind::cylinder;
        if (is_round && girth > 1e-9f) scale = vec2(std::max(std::round(girth * scale.x), 1.0f) / girth);
        material.texture(Slot::base_colour) = {.image = checker_image(), .scale = scale};
    }
    Model model;
    const Primitive primitive{std::move(geometry), model.rest.materials.add(std::move(material))};
    model.order = model.shown = {model.nodes.add({.name = "shape", .mesh = model.meshes.add({{primitive}})})};
    model.rest.nodes.emplace_back();
    return model;
}

}  // namespace candela
