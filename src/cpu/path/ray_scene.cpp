#include "cpu/path/ray_scene.h"

#include <map>
#include <unordered_map>

#include <glm/gtc/matrix_transform.hpp>

#include "core/error.h"
#include "core/parallel.h"
#include "core/profile.h"
#include "render/instancing.h"

namespace candela {
namespace {

using namespace shading;

Part describe_part(const RenderScene& scene, const PlacedGeometry& placed) {
    const MaterialRecord& material = scene.materials()[placed.material];
    const bool emits = has(material.flags, material_emissive | material_unlit);
    uint8_t lobes = 0;
    for (const bool needed : {emits, has(material.flags, material_finished), material.transmission > 0,
                              material.coat > 0, has_texture(material, slot_normal),
                              has_texture(material, slot_metal_roughness), has_texture(material, slot_base_colour)}) {
        lobes = static_cast<uint8_t>(2 * lobes + (needed ? 1 : 0));
    }
    return {
        .triangles = placed.geometry->triangles.data(),
        .material = placed.material.index(),
        .material_flags = material.flags,
        .winding = glm::determinant(dmat3(placed.world_from_object)) < 0 ? -1.0f : 1.0f,
        .coverage = scene.materials().even_coverage(placed.material, *placed.geometry).value_or(-1),
        .lobes = lobes,
        .single_sided = is_single_sided(material.flags),
        .window = has(material.flags, material_window),

    };
}

bool needs_filter(const Part& part) { return part.coverage != 1 || part.window; }

Placement make_placement(const dmat4& matrix, const Bounds& bounds) {
    const mat3 normals = normal_matrix(matrix);
    const double reach = glm::length(dvec3(matrix[3])) + transform_bounds(matrix, bounds).radius();
    return {matrix[0],  matrix[1],  matrix[2],  matrix[3],
            normals[0], normals[1], normals[2], static_cast<float>(2e-6 * reach)};
}

}  // namespace

// A mesh's vertices under a matrix.
struct RayScene::Copy {
    const Geometry* source;
    dmat4 matrix;
    Vertex* vertices = nullptr;
    VertexExtra* extras = nullptr;
};

RayScene::RayScene(const RenderScene& scene, double paths) : device_(rtcNewDevice("hugepages=1")) {
    const Zone zone("BVH");
    if (!device_) fail("Embree can't run here: {}", rtcGetDeviceLastErrorMessage(nullptr));
    const std::vector<PlacedGeometry>& geometries = scene.geometries();

    const std::unordered_set<const Geometry*> repeats = worth_instancing(geometries, paths);

    // A prototype is a copy about the mesh's own centre, which keeps floats precise.
    std::vector<Copy> copies;
    std::vector<size_t> copy_of_part;
    std::unordered_map<const Geometry*, size_t> prototypes;
    placements_.push_back(make_placement(dmat4(1), {}));
    size_t triangles = 0;
    for (const PlacedGeometry& placed : geometries) {
        const Geometry* geometry = placed.geometry.get();
        const dmat4 render_from_object = scene.space().render_from(placed.world_from_object);
        Part& part = parts_.emplace_back(describe_part(scene, placed));
        size_t copy = copies.size();
        dmat4 matrix = render_from_object;
        if (repeats.contains(geometry) && can_instance(render_from_object)) {
            const dvec3 centre = geometry->bounds.centre();
            part.placement = static_cast<uint32_t>(placements_.size());
            placements_.push_back(make_placement(glm::translate(render_from_object, centre), geometry->bounds));
            copy = prototypes.try_emplace(geometry, copy).first->second;
            matrix = glm::translate(dmat4(1), -centre);
        }
        copy_of_part.push_back(copy);
        if (copy < copies.size()) continue;
        copies.push_back({geometry, matrix});
        sources_.push_back(placed.geometry);
        triangles += geometry->triangles.size();
    }
    make_copies(copies);

    const double paths_a_triangle = paths / static_cast<double>(triangles + 1);
    const RTCBuildQuality quality = paths_a_triangle > 8     ? RTC_BUILD_QUALITY_HIGH
                                    : paths_a_triangle > 0.5 ? RTC_BUILD_QUALITY_MEDIUM
                                                             : RTC_BUILD_QUALITY_LOW;
    scene_ = new_scene(quality);
    std::map<std::pair<size_t, bool>, SceneHandle> prototype_scenes;
    for (size_t i = 0; i < parts_.size(); ++i) {
        Part& part = parts_[i];
        const Copy& copy = copies[copy_of_part[i]];
        part.vertices = reinterpret_cast<const VertexRecord*>(copy.vertices);
        part.extras = reinterpret_cast<const VertexExtraRecord*>(copy.extras);
        part.extras_may_cut = copy.extras != nullptr && copy.source->extras_may_cut();
        if (part.coverage == 0) continue;
        if (part.placement == 0) {
            attach_triangles(scene_.get(), part, *copy.source, i, quality);
            continue;
        }
        SceneHandle& prototype = prototype_scenes[{copy_of_part[i], needs_filter(part)}];
        if (!prototype) {
            prototype = new_scene(quality);
            attach_triangles(prototype.get(), part, *copy.source, 0, quality);
            rtcCommitScene(prototype.get());
        }
        attach_instance(prototype.get(), placements_[part.placement], i);
    }
    rtcCommitScene(scene_.get());
    check();
}

void RayScene::use_lights(const LightTree& lights) {
    for (size_t i = 0; i < parts_.size(); ++i) {
        parts_[i].trails = lights.first_trail[i] == none ? nullptr : &lights.trails[lights.first_trail[i]];
    }
}

void RayScene::make_copies(std::span<Copy> copies) {
    size_t vertex_count = 0;
    size_t extra_count = 0;
    for (const Copy& copy : copies) {
        vertex_count += copy.source->vertices.size();
        extra_count += copy.source->extras.size();
    }
    vertices_ = HugeArray<Vertex>(vertex_count);
    extras_ = HugeArray<VertexExtra>(extra_count);
    vertex_count = extra_count = 0;
    for (Copy& copy : copies) {
        copy.vertices = &vertices_[vertex_count];
        if (!copy.source->extras.empty()) copy.extras = &extras_[extra_count];
        vertex_count += copy.source->vertices.size();
        extra_count += copy.source->extras.size();
    }

    parallel_for(copies.size(), [&](size_t index) {
        const Copy& copy = copies[index];
        const mat3 normals = normal_matrix(copy.matrix);
        const dmat3 axes(copy.matrix);
        const float winding = glm::determinant(axes) < 0 ? -1 : 1;
        parallel_runs(copy.source->vertices.size(), 65536, [&](size_t first, size_t end) {
            for (size_t i = first; i < end; ++i) {
                const Vertex& vertex = copy.source->vertices[i];
                copy.vertices[i] = {transform_point(copy.matrix, vertex.position),
                                    unit_or_zero(normals * vertex.normal), vertex.uv};
                if (copy.extras == nullptr) continue;
                VertexExtra& extra = copy.extras[i] = copy.source->extras[i];
                extra.tangent = vec4(unit_or_zero(axes * dvec3(extra.tangent)), extra.tangent.w * winding);
            }
        });
    });
}

RayScene::SceneHandle RayScene::new_scene(RTCBuildQuality quality) const {
    SceneHandle scene(rtcNewScene(device_.get()));
    check();
    // Robust tests let no ray slip between two triangles that share an edge.
    rtcSetSceneFlags(scene.get(),
                     RTC_SCENE_FLAG_ROBUST | RTC_SCENE_FLAG_FILTER_FUNCTION_IN_ARGUMENTS |
                         (quality == RTC_BUILD_QUALITY_LOW ? RTC_SCENE_FLAG_COMPACT : RTC_SCENE_FLAG_NONE));
    rtcSetSceneBuildQuality(scene.get(), quality);
    return scene;
}

void RayScene::attach_triangles(RTCScene scene, const Part& part, const Geometry& geometry, size_t id,
                                RTCBuildQuality quality) const {
    RTCGeometry mesh = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
    // Embree reads 16 bytes at each position, which a whole vertex covers.
    rtcSetSharedGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, part.vertices, 0, sizeof(Vertex),
                               geometry.vertices.size());
    rtcSetSharedGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, part.triangles, 0, sizeof(uvec3),
                               geometry.triangles.size());
    rtcSetGeometryEnableFilterFunctionFromArguments(mesh, needs_filter(part));
    rtcSetGeometryBuildQuality(mesh, quality);
    rtcCommitGeometry(mesh);
    rtcAttachGeometryByID(scene, mesh, static_cast<unsigned>(id));
    rtcReleaseGeometry(mesh);
}

void RayScene::attach_instance(RTCScene prototype, const Placement& placement, size_t id) const {
    RTCGeometry instance = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_INSTANCE);
    rtcSetGeometryInstancedScene(instance, prototype);
    rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, &placement);
    rtcCommitGeometry(instance);
    rtcAttachGeometryByID(scene_.get(), instance, static_cast<unsigned>(id));
    rtcReleaseGeometry(instance);
}

void RayScene::check() const {
    const RTCError error = rtcGetDeviceError(device_.get());
    if (error == RTC_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
    if (error != RTC_ERROR_NONE) fail("Embree failed: {}", rtcGetDeviceLastErrorMessage(device_.get()));
}

}  // namespace candela
