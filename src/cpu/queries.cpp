#include "cpu/queries.h"

#include <unordered_map>

#include <embree4/rtcore.h>
#include <glm/gtc/matrix_transform.hpp>

#include "core/error.h"
#include "render/deform.h"
#include "render/instancing.h"

namespace candela {

using Tree = std::shared_ptr<RTCSceneTy>;

// The still shapes, or the moving ones. An instance's number is its place in `flat`.
// NOLINTNEXTLINE(misc-use-internal-linkage): Queries::State has them.
struct QueryLayer {
    std::shared_ptr<const Shapes> given;
    std::shared_ptr<const Shapes> flat;
    dvec3 origin{0};
    std::unordered_map<const Geometry*, Tree> meshes;
    Tree tree;

    [[nodiscard]] Queries::Corners corners(uint32_t instance, uint32_t triangle) const {
        const PlacedGeometry& placed = flat->geometries[instance];
        const auto at = [&](int i) {
            return transform_point(placed.world_from_object,
                                   placed.geometry->vertices[placed.geometry->triangles[triangle][i]].position);
        };
        return {at(0), at(1), at(2)};
    }
};

namespace {

// What Embree's callbacks are given.
struct Question {
    RTCRayQueryContext embree;
    const QueryLayer* layer;
    const Queries::Filter* counts;
    const Snapshot* snapshot;
    std::vector<Queries::Corners>* found;

    [[nodiscard]] bool takes(uint32_t instance) const {
        if (layer->given == snapshot->still && snapshot->is_gone(instance)) return false;
        return !*counts || (*counts)(layer->flat->geometries[instance].object);
    }
};

Tree new_tree(RTCDevice device) {
    const Tree tree(rtcNewScene(device), rtcReleaseScene);
    rtcSetSceneFlags(tree.get(), RTC_SCENE_FLAG_ROBUST | RTC_SCENE_FLAG_FILTER_FUNCTION_IN_ARGUMENTS);
    return tree;
}

void attach(const Tree& tree, RTCGeometry geometry, size_t id) {
    rtcCommitGeometry(geometry);
    rtcAttachGeometryByID(tree.get(), geometry, static_cast<unsigned>(id));
    rtcReleaseGeometry(geometry);
}

// With a matrix, it has its own copy of the vertices under that.
Tree mesh_tree(RTCDevice device, const Geometry& geometry, const dmat4* matrix) {
    RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    const size_t count = geometry.vertices.size();
    if (matrix == nullptr) {
        rtcSetSharedGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, geometry.vertices.data(), 0,
                                   sizeof(Vertex), count);
    } else if (auto* points = static_cast<vec3*>(
                   rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(vec3), count))) {
        for (size_t i = 0; i < count; ++i) points[i] = transform_point(*matrix, geometry.vertices[i].position);
    }
    rtcSetSharedGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, geometry.triangles.data(), 0,
                               sizeof(uvec3), geometry.triangles.size());
    const Tree tree = new_tree(device);
    attach(tree, mesh, 0);
    rtcCommitScene(tree.get());
    return tree;
}

void build_layer(RTCDevice device, QueryLayer& layer, const std::shared_ptr<const Shapes>& shapes, bool may_deform) {
    if (layer.given == shapes) return;
    QueryLayer fresh{
        shapes, may_deform ? flatten({.moving = shapes}) : shapes, shapes->bounds.centre(), {}, new_tree(device)};
    for (const auto& [number, placed] : std::views::enumerate(fresh.flat->geometries)) {
        const dmat4 matrix = glm::translate(dmat4(1), -fresh.origin) * placed.world_from_object;
        const bool shares = can_instance(matrix);
        Tree mesh;
        if (shares) {
            fresh.meshes.insert(layer.meshes.extract(placed.geometry.get()));
            Tree& shared = fresh.meshes[placed.geometry.get()];
            mesh = shared = shared ? shared : mesh_tree(device, *placed.geometry, nullptr);
        } else {
            mesh = mesh_tree(device, *placed.geometry, &matrix);
        }
        RTCGeometry instance = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_INSTANCE);
        rtcSetGeometryInstancedScene(instance, mesh.get());
        const mat4 placement = shares ? mat4(matrix) : mat4(1);
        rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, &placement);
        attach(fresh.tree, instance, number);
    }
    rtcCommitScene(fresh.tree.get());
    layer = std::move(fresh);
    if (rtcGetDeviceError(device) == RTC_ERROR_NONE) return;
    layer = {};
    fail("Embree failed: {}", rtcGetDeviceLastErrorMessage(device));
}

}  // namespace

struct Queries::State {
    std::shared_ptr<RTCDeviceTy> device{rtcNewDevice(nullptr), rtcReleaseDevice};
    std::array<QueryLayer, 2> layers;
};

void Queries::show(const Snapshot& snapshot) {
    wanted_ = {snapshot.still, snapshot.moving, snapshot.materials, snapshot.gone};
}

Queries::State& Queries::ready() {
    if (!state_) state_ = std::make_shared<State>();
    build_layer(state_->device.get(), state_->layers[0], wanted_.still, false);
    build_layer(state_->device.get(), state_->layers[1], wanted_.moving, true);
    return *state_;
}

std::optional<Queries::Hit> Queries::cast(const dvec3& origin, const dvec3& direction, double reach,
                                          const Filter& counts) {
    const auto filter = [](const RTCFilterFunctionNArguments* call) {
        for (unsigned i = 0; i < call->N; ++i) {
            if (call->valid[i] != 0 &&
                !reinterpret_cast<const Question*>(call->context)->takes(RTCHitN_instID(call->hit, call->N, i, 0)))
                call->valid[i] = 0;
        }
    };
    std::optional<Hit> nearest;
    for (const QueryLayer& layer : ready().layers) {
        Question question{.layer = &layer, .counts = &counts, .snapshot = &wanted_};
        rtcInitRayQueryContext(&question.embree);
        RTCIntersectArguments arguments{.flags = RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER,
                                        .feature_mask = RTC_FEATURE_FLAG_ALL,
                                        .context = &question.embree,
                                        .filter = filter};
        const vec3 from = origin - layer.origin;
        const vec3 way = direction;
        RTCRayHit query{.ray = {from.x, from.y, from.z, 0, way.x, way.y, way.z, 0,
                                static_cast<float>(nearest ? nearest->distance : reach), ~0u}};
        query.hit.geomID = query.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
        rtcIntersect1(layer.tree.get(), &query, &arguments);
        if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) continue;
        const auto [a, b, c] = layer.corners(query.hit.instID[0], query.hit.primID);
        const dvec3 normal = unit_or_zero(glm::cross(b - a, c - a));
        const PlacedGeometry& placed = layer.flat->geometries[query.hit.instID[0]];
        nearest = {placed.object, placed.material, query.ray.tfar, glm::dot(normal, direction) > 0 ? -normal : normal};
    }
    return nearest;
}

std::vector<Queries::Corners> Queries::near(const dvec3& centre, double radius, const Filter& counts) {
    const auto visit = [](RTCPointQueryFunctionArguments* call) {
        const auto& question = *static_cast<const Question*>(call->userPtr);
        const uint32_t instance = call->context->instID[0];
        if (question.takes(instance)) question.found->push_back(question.layer->corners(instance, call->primID));
        return false;
    };
    std::vector<Corners> found;
    for (const QueryLayer& layer : ready().layers) {
        Question question{.layer = &layer, .counts = &counts, .snapshot = &wanted_, .found = &found};
        const vec3 place = centre - layer.origin;
        RTCPointQuery query{place.x, place.y, place.z, 0, static_cast<float>(radius)};
        RTCPointQueryContext context;
        rtcInitPointQueryContext(&context);
        rtcPointQuery(layer.tree.get(), &query, &context, visit, &question);
    }
    // The order of Embree's trees depends on the machine, and a replay must not.
    std::ranges::sort(found, {}, [](const Corners& corners) { return std::bit_cast<std::array<double, 9>>(corners); });
    return found;
}

}  // namespace candela
