#include "render/raster/instances.h"

#include <glm/gtc/matrix_transform.hpp>

#include "core/error.h"
#include "render/cluster_levels.h"

namespace candela {
namespace {

using namespace shading;

static_assert(sizeof(Vertex) == sizeof(VertexRecord) && sizeof(VertexExtra) == sizeof(VertexExtraRecord));

uint32_t material_flags(const MaterialTables& materials, const PlacedGeometry& placed) {
    const MaterialRecord& material = materials[placed.material];
    const std::optional<float> even = materials.even_coverage(placed.material, *placed.geometry);
    const uint32_t common =
        (has(material.flags, material_double_sided) ? 0 : instance_single_sided) | (even == 1 ? 0 : instance_filtered);
    if (even == 0) return 0;
    if (material.transmission > 0 || (has(material.flags, material_blended) && even != 1))
        return common | instance_see_through;
    return common | instance_solid | (even ? 0 : instance_cut_out);
}

}  // namespace

// A mesh far from its own origin is moved to it, since a matrix of floats couldn't place it. Others stay as they
// are, so that vertices which two meshes share land on exactly the same spot.
RasterMesh::RasterMesh(const Geometry& geometry, Clustering clustering, bool deforms) : source(&geometry) {
    const vec3 centre = geometry.bounds.centre();
    if (!deforms && glm::length(centre) > 4096 * geometry.bounds.radius()) {
        origin = centre;
        moved = geometry.vertices;
        for (Vertex& vertex : moved) vertex.position -= centre;
    }
    if (clustering == Clustering::levels)
        clusters = make_cluster_levels(vertices(), geometry.extras, geometry.triangles);
    if (clustering == Clustering::plain) clusters = make_clusters(vertices(), geometry.triangles);
}

InstanceRecord RasterMesh::record() const {
    return {
        .vertices = reinterpret_cast<const VertexRecord*>(vertices().data()),
        .extras = source->extras.empty() ? nullptr : reinterpret_cast<const VertexExtraRecord*>(source->extras.data()),
        .triangles = clusters.triangles.data(),
        .clusters = clusters.bounds.data(),
        .cluster_count = static_cast<uint32_t>(clusters.bounds.size()),
        .flags =
            source->extras.empty() ? 0 : instance_has_extras | (source->extras_may_cut() ? instance_extras_cut : 0)};
}

mat4x3 render_from_mesh(const dvec3& origin, const PlacedGeometry& placed, const RenderSpace& space) {
    return mat4x3(glm::translate(space.render_from(placed.world_from_object), origin));
}

InstanceRecord place_instance(InstanceRecord instance, const dvec3& origin, const PlacedGeometry& placed,
                              const RenderScene& scene, InstanceTally& tally) {
    const dmat3 axes(scene.space().render_from(placed.world_from_object));
    instance.earlier_from_mesh = instance.render_from_mesh = render_from_mesh(origin, placed, scene.space());
    instance.earlier_vertices = instance.vertices;
    instance.normal_matrix = normal_matrix(dmat4(axes));
    instance.winding = glm::determinant(axes) < 0 ? -1 : 1;

    // By Gershgorin, no eigenvalue of the products exceeds their greatest row sum.
    const dmat3 products = glm::transpose(axes) * axes;
    const dvec3 sums = glm::abs(products[0]) + glm::abs(products[1]) + glm::abs(products[2]);
    const double greatest = std::max({sums.x, sums.y, sums.z});
    instance.stretch = static_cast<float>(std::sqrt(greatest));
    if (std::min({products[0].x, products[1].y, products[2].z}) > 0.9995 * greatest)
        instance.flags |= instance_keeps_angles;

    instance.material = placed.material.index();
    instance.flags |= material_flags(scene.materials(), placed);
    instance.first_cluster = static_cast<uint32_t>(tally.end_cluster);
    tally.end_cluster += instance.cluster_count;
    if (tally.end_cluster >= size_t{1} << cluster_bits) {
        fail("the scene is past the raster modes' limit of {} clusters of triangles; --mode path has none",
             1u << cluster_bits);
    }
    const MaterialRecord& material = scene.materials()[placed.material];
    if (has(instance.flags, instance_see_through)) tally.frame_flags |= frame_has_layers;
    if (has(material.flags, material_unlit)) tally.frame_flags |= frame_has_unlit;
    if (material.transmission > 0) tally.frame_flags |= frame_has_glass;
    return instance;
}

}  // namespace candela
