#include "io/mesh/strokes.h"

#include "core/limits.h"
#include "core/memory.h"

namespace candela {
namespace {

// Z runs along a line or a normal.
struct Solid {
    std::vector<vec3> corners;
    std::vector<uvec3> triangles;
};

Solid disc(uint32_t sides) {
    // It has the circle's perimeter, and so its mean width.
    const float angle = glm::two_pi<float>() / static_cast<float>(sides);
    const float reach = angle / 2 / std::sin(angle / 2);
    Solid solid;
    for (uint32_t i = 0; i < sides; ++i) {
        const float turn = angle * static_cast<float>(i);
        solid.corners.emplace_back(reach * std::cos(turn), reach * std::sin(turn), 0);
        if (i >= 2) solid.triangles.emplace_back(0, i - 1, i);
    }
    return solid;
}

// Two pyramids on a ring or, with three sides, one.
Solid ball(uint32_t sides) {
    Solid solid = disc(sides);
    if (sides == 3) {
        for (vec3& corner : solid.corners) corner.z = -0.43f;
        solid.triangles = {{2, 1, 0}};
    } else {
        solid.triangles.clear();
    }
    for (uint32_t i = 0; i < sides; ++i) {
        solid.triangles.emplace_back(i, (i + 1) % sides, sides);
        if (sides > 3) solid.triangles.emplace_back((i + 1) % sides, i, sides + 1);
    }
    solid.corners.emplace_back(0, 0, sides == 3 ? 1.28f : 1.2f);
    if (sides > 3) solid.corners.emplace_back(0, 0, -1.2f);
    return solid;
}

// The first three corners are at the line's start.
Solid prism() {
    Solid solid{disc(3).corners, {{2, 1, 0}, {3, 4, 5}}};
    for (uint32_t i = 0; i < 3; ++i) {
        solid.corners.push_back(solid.corners[i]);
        solid.triangles.insert(solid.triangles.end(), {{i, (i + 1) % 3, i + 3}, {i + 3, (i + 1) % 3, (i + 1) % 3 + 3}});
    }
    return solid;
}

mat3 axes_along(const vec3& direction) {
    const vec3 z = direction == vec3(0) ? vec3(0, 1, 0) : direction;
    const vec3 x = glm::normalize(glm::cross(std::abs(z.y) < 0.7f ? vec3(0, 1, 0) : vec3(1, 0, 0), z));
    return {x, glm::cross(z, x), z};
}

bool has_normals(const Geometry& geometry) {
    return std::ranges::any_of(geometry.vertices, [](const Vertex& vertex) { return vertex.normal != vec3(0); });
}

// The copy follows the original's animation.
void copy_channels(Model& model, const std::multimap<uint32_t, MaterialId>& copies) {
    for (Animation& animation : model.animations) {
        for (size_t i = 0, count = animation.channels.size(); i < count; ++i) {
            for (auto [copy, end] = copies.equal_range(animation.channels[i].material.index()); copy != end; ++copy) {
                Channel channel = animation.channels[i];
                channel.apply = [apply = channel.apply, from = channel.material, to = copy->second](
                                    Pose& pose, std::span<const float> values) {
                    std::swap(pose.materials[from], pose.materials[to]);
                    apply(pose, values);
                    std::swap(pose.materials[from], pose.materials[to]);
                };
                animation.channels.push_back(std::move(channel));
            }
        }
    }
}

}  // namespace

void finish_strokes(Piece& piece) {
    Geometry& geometry = piece.geometry;
    const auto lost = [&](uint32_t index) { return !is_place(geometry.vertices[index].position); };
    std::erase_if(piece.points, lost);
    std::erase_if(piece.lines, [&](uvec2 line) { return lost(line.x) || lost(line.y); });
    geometry.finish();
    for (const uint32_t point : piece.points) geometry.bounds.add(geometry.vertices[point].position);
    for (const uvec2 line : piece.lines) {
        for (const uint32_t end : {line.x, line.y}) geometry.bounds.add(geometry.vertices[end].position);
    }
}

StrokeStyle choose_stroke_style(std::span<const Piece> pieces, double radius, std::optional<double> width) {
    size_t points = 0;
    size_t lines = 0;
    for (const Piece& piece : pieces) {
        points += piece.points.size();
        lines += piece.lines.size();
    }
    if (points + lines > limits::strokes)
        fail("it has {} points and lines, and the limit is {}", points + lines, limits::strokes);
    constexpr size_t corner_bytes = sizeof(Vertex) + sizeof(VertexExtra) + 2 * sizeof(uvec3);
    check_memory(static_cast<double>((4 * points + 6 * lines) * corner_bytes), "its points and lines");

    const bool crowded = points > 50'000;
    if (width) return {*width / 2, *width / 2, crowded};
    // A line is a pixel or two wide in a framed picture. A cloud's points about cover a surface of the model's size.
    const double size = radius > 0 ? radius : 1;
    return {size * std::min(2 / std::sqrt(static_cast<double>(points) + 1), 0.007), size / 700, crowded};
}

void give_strokes_materials(Draft& draft) {
    Table<Material>& materials = draft.model.rest.materials;
    std::map<std::pair<uint32_t, bool>, MaterialId> by_kind;
    std::multimap<uint32_t, MaterialId> copies;
    std::vector<std::optional<bool>> lit(draft.pieces.size());
    for (const Draft::Use& use : draft.uses) {
        if (!draft.pieces[use.piece].is_thin()) continue;
        std::optional<bool>& known = lit[use.piece];
        const bool is_lit = known ? *known : known.emplace(has_normals(draft.pieces[use.piece].geometry));
        const auto replace = [&](MaterialId& id) {
            if (!id) return;
            MaterialId& made = by_kind[{id.index(), is_lit}];
            if (!made) {
                Material copy = materials[id];
                copy.double_sided = true;
                if (!is_lit && !std::exchange(copy.unlit, true) && !copy.texture(Slot::emission).image)
                    copy.base_colour += vec4(copy.emission * copy.emission_strength, 0);
                made = materials.add(std::move(copy));
                copies.emplace(id.index(), made);
            }
            id = made;
        };
        replace(draft.primitive(use).material);
        std::ranges::for_each(draft.primitive(use).variant_materials, replace);
    }
    copy_channels(draft.model, copies);
}

void thicken(Piece& piece, const StrokeStyle& style, double stretch) {
    Geometry& geometry = piece.geometry;
    std::vector<uint32_t> sources;
    std::vector<vec3> offsets;
    const auto add = [&](const Solid& solid, uvec2 ends, const vec3& direction, double radius) {
        const mat3 axes = axes_along(direction) * static_cast<float>(std::min(radius / stretch, 1e20));
        for (const uvec3& triangle : solid.triangles)
            geometry.triangles.push_back(triangle + static_cast<uint32_t>(sources.size()));
        for (size_t i = 0; i < solid.corners.size(); ++i) {
            sources.push_back(i < 3 ? ends.x : ends.y);
            offsets.push_back(axes * solid.corners[i]);
        }
    };
    const Solid flat = disc(style.crowded ? 4 : 8);
    const Solid round = ball(style.crowded ? 3 : 6);
    const Solid rod = prism();
    const auto room_for = [&](auto Solid::* part) {
        return piece.points.size() * (round.*part).size() + piece.lines.size() * (rod.*part).size();
    };
    sources.reserve(room_for(&Solid::corners));
    offsets.reserve(room_for(&Solid::corners));
    geometry.triangles.reserve(room_for(&Solid::triangles));
    for (const uint32_t point : piece.points) {
        const vec3& normal = geometry.vertices[point].normal;
        add(normal == vec3(0) ? round : flat, uvec2(point), normal, style.point_radius);
    }

    for (const uvec2 line : piece.lines) {
        const dvec3 span = geometry.vertices[line.y].position - geometry.vertices[line.x].position;
        add(rod, line, unit_or_zero(span), style.line_radius);
    }

    geometry.copy_vertices(sources);
    for (size_t i = 0; i < offsets.size(); ++i) {
        Vertex& vertex = geometry.vertices[i];
        vertex.position += offsets[i];
        // A prism's normals lean toward the line's own, but never into the prism.
        if (!piece.lines.empty() && vertex.normal != vec3(0))
            vertex.normal += 1.1f * vec3(unit_or_zero(dvec3(offsets[i])));
    }
    geometry.finish();
}

}  // namespace candela
