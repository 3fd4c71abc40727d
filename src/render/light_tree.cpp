#include "render/light_tree.h"

#include <algorithm>
#include <array>
#include <bit>

#include "core/parallel.h"
#include "core/profile.h"
#include "render/deform.h"

namespace candela {
namespace {

using namespace shading;

constexpr size_t max_emitters = size_t{1} << 22;
constexpr uint32_t max_depth = 31;  // A trail has a bit for each level, and is never `none`.

struct Leaf {
    Bounds bounds;
    vec3 axis{0};  // Zero for a light that shines every way.
    float intensity = 0;
    float spread = 0;  // The angles of LightBranch, in radians.
    float cos_reach = 0;
    bool two_sided = false;
    uint32_t light = 0;
    uint32_t trail = none;  // Where in LightTree::trails its own goes.
};

Leaf lamp_leaf(const LampRecord& lamp, size_t index) {
    Leaf leaf{.bounds = {lamp.position, lamp.position},
              .intensity = average(lamp.intensity),
              .light = static_cast<uint32_t>(index)};
    if (lamp.cone_scale > 0) {
        leaf.axis = lamp.direction;
        leaf.spread = std::acos(std::clamp(-lamp.cone_offset / lamp.cone_scale, -1.0f, 1.0f));
        leaf.cos_reach = 0.999f;
    }
    return leaf;
}

// From a grid of points, each of which averages its own share of the texture.
float mean_emission(const Tables& tables, const MaterialRecord& material, const EmitterRecord& emitter) {
    if (!has_texture(material, slot_emission)) return average(material.emission);
    const TextureRecord& map = tables.textures[material.first_texture + slot_emission];
    const vec2 edge1 = map_step(map, emitter.uv_edge1);
    const vec2 edge2 = map_step(map, emitter.uv_edge2);
    const float texels = std::max(glm::length(edge1 * map.size), glm::length(edge2 * map.size));
    const int side = 1 + static_cast<int>(std::min(7.0f, texels / 24));
    const float step = 1.0f / static_cast<float>(side);
    vec3 sum(0);
    for (int i = 0; i < side; ++i) {
        for (int j = 0; i + j < side; ++j) {
            const vec2 place = (vec2(i, j) + 1.0f / 3) * step;
            const vec2 uv = map_point(map, emitter.uv) + edge1 * place.x + edge2 * place.y;
            sum += vec3(sample_texture(tables, map, uv, edge1 * step, edge2 * step));
        }
    }
    return average(material.emission * sum) * 2 / static_cast<float>(side * (side + 1));
}

EmitterRecord emitter_record(const PlacedGeometry& placed, const dmat4& render_from_object, uvec3 corners,
                             bool second_uv) {
    const Geometry& geometry = *placed.geometry;
    const auto position = [&](int i) {
        return vec3(transform_point(render_from_object, geometry.vertices[corners[i]].position));
    };
    const auto uv = [&](int i) {
        if (!second_uv) return geometry.vertices[corners[i]].uv;
        return geometry.extras.empty() ? vec2(0) : geometry.extras[corners[i]].uv;
    };
    return {position(0),   position(1) - position(0), position(2) - position(0), uv(0), uv(1) - uv(0),
            uv(2) - uv(0), placed.material.index()};
}

// Fills in a leaf and an emitter for each triangle.
void find_emitters(const RenderScene& scene, const Tables& tables, const PlacedGeometry& placed, std::span<Leaf> leaves,
                   std::span<EmitterRecord> emitters) {
    const MaterialRecord& material = scene.materials()[placed.material];
    const dmat4 render_from_object = scene.space().render_from(placed.world_from_object);
    const bool mirrored = glm::determinant(dmat3(render_from_object)) < 0;
    const bool second_uv = has(tables.textures[material.first_texture + slot_emission].flags, texture_second_uv);
    parallel_runs(leaves.size(), 4096, [&](size_t first, size_t end) {
        for (size_t i = first; i < end; ++i) {
            uvec3 corners = placed.geometry->triangles[i];
            if (mirrored) std::swap(corners.y, corners.z);
            const EmitterRecord& emitter = emitters[i] = emitter_record(placed, render_from_object, corners, second_uv);
            const dvec3 across = glm::cross(dvec3(emitter.edge1), dvec3(emitter.edge2));
            Leaf& leaf = leaves[i];
            for (const vec3& edge : {vec3(0), emitter.edge1, emitter.edge2}) leaf.bounds.add(emitter.corner + edge);
            leaf.axis = unit_or_zero(across);
            leaf.intensity = static_cast<float>(glm::length(across) / 2) * coverage(material, material.base_colour.w) *
                             mean_emission(tables, material, emitter);
            leaf.two_sided = has(material.flags, material_double_sided);
        }
    });
}

// Some leaves, summed up well enough to price a split.
struct Group {
    Bounds bounds;
    vec3 pull{0};
    float intensity = 0;

    void add(const Group& other) {
        bounds.add(other.bounds);
        pull += other.pull;
        intensity += other.intensity;
    }

    // Bright groups should be small, and should shine one way.
    [[nodiscard]] float cost() const {
        return bounds.radius() * bounds.radius() * (3 * intensity - 2 * glm::length(pull));
    }
};

// Orders the leaves, and gives how many go left.
size_t split(std::span<Leaf> leaves, uint32_t depth, bool hasty) {
    constexpr int bin_count = 12;
    Bounds centres;
    for (const Leaf& leaf : leaves) centres.add(leaf.bounds.centre());
    const vec3 size = centres.size();
    const auto bin_of = [&](const Leaf& leaf, int axis) {
        return std::min(bin_count - 1,
                        static_cast<int>((leaf.bounds.centre()[axis] - centres.low[axis]) / size[axis] * bin_count));
    };

    const bool has_spare_depth = depth + std::bit_width(leaves.size()) < max_depth;
    float best_cost = std::numeric_limits<float>::infinity();
    ivec2 best(-1);
    for (int axis = 0; axis < 3 && has_spare_depth && leaves.size() > 2; ++axis) {
        if (hasty && size[axis] > 0 && size[axis] == largest(size)) best = {axis, bin_count / 2};
        if (hasty || size[axis] <= 0.1f * largest(size)) continue;
        std::array<Group, bin_count> bins;
        for (const Leaf& leaf : leaves)
            bins[bin_of(leaf, axis)].add({leaf.bounds, leaf.axis * leaf.intensity, leaf.intensity});
        std::array<Group, bin_count> right = bins;
        for (int i = bin_count - 2; i > 0; --i) right[i].add(right[i + 1]);
        Group left;
        for (int i = 1; i < bin_count; ++i) {
            left.add(bins[i - 1]);
            if (const float cost = left.cost() + right[i].cost(); cost < best_cost) {
                best_cost = cost;
                best = {axis, i};
            }
        }
    }
    if (best.x < 0) return leaves.size() / 2;
    return leaves.size() -
           std::ranges::partition(leaves, [&](const Leaf& leaf) { return bin_of(leaf, best.x) < best.y; }).size();
}

LightBranch bound(std::span<const Leaf> leaves) {
    Bounds bounds;
    vec3 pull(0);
    LightBranch branch{.cos_spread = 1, .cos_reach = 1};
    for (const Leaf& leaf : leaves) {
        bounds.add(leaf.bounds);
        pull += leaf.two_sided && glm::dot(pull, leaf.axis) < 0 ? -leaf.axis : leaf.axis;
        branch.intensity += leaf.intensity;
        branch.cos_reach = std::min(branch.cos_reach, leaf.cos_reach);
        branch.two_sided |= leaf.two_sided ? 1 : 0;
    }
    branch.centre = bounds.centre();
    branch.radius = bounds.radius();
    branch.axis = unit_or(pull, vec3(0, 1, 0));
    for (const Leaf& leaf : leaves) {
        float cosine = leaf.axis == vec3(0) ? -1 : std::clamp(glm::dot(branch.axis, leaf.axis), -1.0f, 1.0f);
        if (leaf.two_sided) cosine = std::abs(cosine);
        if (leaf.spread > 0) cosine = std::cos(std::min(std::acos(cosine) + leaf.spread, pi));
        branch.cos_spread = std::min(branch.cos_spread, cosine);
    }
    return branch;
}

// The nodes over n leaves are n - 1 in a row, so subtrees are built side by side with no shared counter.
void build(LightTree& tree, std::span<Leaf> leaves, size_t node, uint32_t depth, uint32_t trail, bool hasty) {
    const size_t left_count = leaves.size() > 1 ? split(leaves, depth, hasty) : 1;
    const auto build_side = [&](size_t side) {
        const std::span<Leaf> own = side == 0 ? leaves.first(left_count) : leaves.subspan(left_count);
        const size_t child = node + (side == 0 ? 1 : left_count);
        const uint32_t own_trail = trail | static_cast<uint32_t>(side) << depth;
        LightBranch& branch = side == 0 ? tree.nodes[node].left : tree.nodes[node].right;
        branch = bound(own);
        branch.child =
            own.size() > 1 ? static_cast<uint32_t>(child) : branch_is_leaf | (own.empty() ? 0 : own[0].light);
        if (own.size() > 1) build(tree, own, child, depth + 1, own_trail, hasty);
        if (own.size() == 1 && own[0].trail != none) tree.trails[own[0].trail] = own_trail;
    };
    if (leaves.size() > 4096) {
        parallel_for(2, build_side);
    } else {
        build_side(0);
        build_side(1);
    }
}

}  // namespace

LightTree::LightTree(const RenderScene& scene, std::span<const PlacedGeometry> geometries, double paths)
    : first_trail(geometries.size(), none) {
    const Zone zone("light tree");

    std::vector<size_t> emissive;
    size_t count = 0;
    for (size_t i = 0; i < geometries.size(); ++i) {
        const PlacedGeometry& placed = geometries[i];
        const size_t triangles = placed.geometry->triangles.size();
        if (!has(scene.materials()[placed.material].flags, material_emissive) || count + triangles > max_emitters)
            continue;
        if (!scene.materials().even_coverage(placed.material, *placed.geometry)) continue;
        emissive.push_back(i);
        first_trail[i] = static_cast<uint32_t>(count);
        count += triangles;
    }

    std::vector<Leaf> leaves(count);
    emitters.resize(count);
    trails.resize(count, none);
    const Tables tables = scene.tables();
    parallel_for(emissive.size(), [&](size_t i) {
        PlacedGeometry placed = geometries[emissive[i]];
        const size_t first = first_trail[emissive[i]];
        const size_t triangles = placed.geometry->triangles.size();
        if (placed.deformation)
            placed.geometry = std::make_shared<const Geometry>(deform(*placed.geometry, *placed.deformation));
        if (placed.geometry->triangles.size() != triangles) return;
        find_emitters(scene, tables, placed, std::span(leaves).subspan(first, triangles),
                      std::span(emitters).subspan(first, triangles));
    });
    for (uint32_t i = 0; i < count; ++i) {
        leaves[i].light = tables.lamp_count + i;
        leaves[i].trail = i;
    }
    for (size_t i = 0; i < scene.lamps().size(); ++i) leaves.push_back(lamp_leaf(scene.lamps()[i], i));
    std::erase_if(leaves, [](const Leaf& leaf) { return !(leaf.intensity > 0); });

    if (leaves.empty()) return;
    nodes.resize(std::max<size_t>(leaves.size() - 1, 1));
    build(*this, leaves, 0, 0, 0, paths < static_cast<double>(leaves.size()));
}

void LightTree::bind(Tables& tables) const {
    tables.emitters = emitters.data();
    tables.light_nodes = nodes.data();
    tables.light_node_count = static_cast<uint32_t>(nodes.size());
}

}  // namespace candela
