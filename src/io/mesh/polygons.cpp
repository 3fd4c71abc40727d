#include "io/mesh/polygons.h"

#include <bit>

#include "core/limits.h"
#include "core/parallel.h"
#include "io/mesh/triangulate.h"

namespace candela {
namespace {

constexpr size_t vertex_grain = 1 << 16;

// Its buckets go by the position's index, so that it reads memory in about the file's order.
class Welder {
public:
    explicit Welder(size_t positions) : buckets_(std::bit_ceil(positions), Corner::absent) {
        vertices.reserve(positions);
        earlier_.reserve(positions);
    }

    uint32_t vertex_of(const Corner& corner) {
        uint32_t& latest = buckets_[corner.position & (buckets_.size() - 1)];
        // The tip of a cone may have a normal for each of its faces. A vertex too many does no harm.
        int tries = 0;
        for (uint32_t i = latest; i != Corner::absent && tries < 16; i = earlier_[i], ++tries) {
            if (vertices[i] == corner) return i;
        }
        earlier_.push_back(std::exchange(latest, static_cast<uint32_t>(vertices.size())));
        vertices.push_back(corner);
        return latest;
    }

    std::vector<Corner> vertices;

private:
    std::vector<uint32_t> buckets_;
    std::vector<uint32_t> earlier_;  // In the same bucket.
};

void fill_vertices(Piece& piece, const Attributes& from, std::span<const Corner> corners) {
    Geometry& geometry = piece.geometry;
    geometry.vertices.resize(corners.size());
    if (std::ranges::any_of(corners, [](const Corner& corner) { return corner.colour != Corner::absent; }))
        geometry.extras.resize(corners.size());
    parallel_runs(corners.size(), vertex_grain, [&](size_t first, size_t end) {
        for (size_t i = first; i < end; ++i) {
            const Corner& corner = corners[i];
            geometry.vertices[i].position = from.positions[corner.position] - piece.origin;
            if (corner.normal != Corner::absent) geometry.vertices[i].normal = from.normals[corner.normal];
            if (corner.uv != Corner::absent) geometry.vertices[i].uv = from.uvs[corner.uv];
            if (corner.colour != Corner::absent) geometry.extras[i].colour = vec4(from.colours[corner.colour], 1);
        }
    });
}

}  // namespace

dvec3 origin_for(std::span<const dvec3> positions) {
    // Exporters leave unused vertices at 0.
    WorldBounds bounds;
    for (const dvec3& position : positions) {
        if (is_place(position) && position != dvec3(0)) bounds.add(position);
    }
    return bounds.radius() > 0 && glm::length(bounds.centre()) > 32 * bounds.radius() ? bounds.centre() : dvec3(0);
}

void decode_colours(std::span<vec3> colours) {
    const bool bytes =
        std::ranges::any_of(colours, [](vec3 c) { return is_finite(c) && std::max({c.x, c.y, c.z}) > 1.5f; });
    parallel_runs(colours.size(), vertex_grain, [&](size_t first, size_t end) {
        for (vec3& colour : colours.subspan(first, end - first))
            colour = linear_from_srgb(colour / (bytes ? 255.0f : 1.0f));
    });
}

Piece make_piece(const Attributes& attributes, std::span<const Faces* const> runs, Topology topology,
                 const dvec3& origin) {
    size_t corner_count = 0;
    size_t face_count = 0;
    for (const Faces* faces : runs) {
        corner_count += faces->corners.size();
        face_count += faces->sizes.size();
    }
    if (corner_count > limits::elements) fail("it has {} corners, and the limit is {}", corner_count, limits::elements);

    Piece piece{.origin = origin};
    std::vector<uvec3>& triangles = piece.geometry.triangles;
    if (topology == Topology::faces) triangles.reserve(corner_count - 2 * face_count);
    Welder welder(std::min(corner_count, attributes.positions.size()));
    std::vector<uint32_t> indices;
    std::vector<dvec3> polygon;
    std::vector<uvec3> cuts;
    for (const Faces* faces : runs) {
        const Corner* next = faces->corners.data();
        size_t largest = 0;
        for (const uint32_t size : faces->sizes) {
            const std::span<const Corner> corners(std::exchange(next, next + size), size);
            indices.clear();
            for (const Corner& corner : corners) indices.push_back(welder.vertex_of(corner));
            if (topology == Topology::points) {
                piece.points.append_range(indices);
            } else if (topology == Topology::lines) {
                for (size_t i = 1; i < size; ++i) piece.lines.emplace_back(indices[i - 1], indices[i]);
            } else if (size == 3) {
                triangles.emplace_back(indices[0], indices[1], indices[2]);
            } else {
                polygon.clear();
                for (const Corner& corner : corners) polygon.push_back(attributes.positions[corner.position]);
                if (!triangulate(polygon, cuts)) {
                    fail("{}: a concave face has {} corners, and the limit is {}", faces->places_of_largest.at(largest),
                         size, limits::concave_corners);
                }
                largest += size > limits::concave_corners ? 1 : 0;
                for (const uvec3& cut : cuts) triangles.emplace_back(indices[cut.x], indices[cut.y], indices[cut.z]);
            }
        }
    }
    fill_vertices(piece, attributes, welder.vertices);
    return piece;
}

}  // namespace candela
