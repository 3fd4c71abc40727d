#include "gpu/trace/bvh.h"

#include "core/profile.h"
#include "render/instancing.h"

namespace candela::gpu {
namespace {

using Use = AccelerationJob::Use;

// A larger one would take too long to build in one submission.
constexpr size_t most_merged_triangles = size_t{1} << 23;
// Boxes that are refitted overlap more and more.
constexpr uint32_t most_refits = 64;
constexpr size_t most_owners = size_t{1} << 24;

uint32_t mask_of(const MaterialRecord& material) {
    if (has(material.flags, material_window)) return mask_window;
    return material.transmission > 0 ? mask_glass : mask_solid;
}

VkTransformMatrixKHR rows_of(const mat4x3& matrix) {
    return std::bit_cast<VkTransformMatrixKHR>(glm::transpose(matrix));
}

bool is_opaque(const InstanceRecord& instance) { return !has(instance.flags, instance_filtered); }

void add_mesh(AccelerationJob& job, const Geometry& source, const InstanceRecord& instance, VkDeviceAddress matrix) {
    job.add_triangles(instance.vertices, sizeof(VertexRecord), source.vertices.size(), instance.source_triangles,
                      source.triangles.size(), matrix, matrix != 0 && is_opaque(instance));
}

// Of which mesh each instance is, and not of where.
Digest digest_of_meshes(const Shapes& shapes) {
    Digest digest;
    for (const PlacedGeometry& placed : shapes.geometries) digest.add(std::bit_cast<uintptr_t>(placed.geometry.get()));
    return digest;
}

}  // namespace

// How a part's instances go into bottom levels.
struct Bvh::Plan {
    struct Entry {
        const Acceleration* level;
        mat4x3 matrix;
        uint32_t mask;
        bool opaque;
        std::vector<uint32_t> members;
    };

    void place(Part& part, std::map<MeshKey, Mesh>& old, uint32_t index, uint32_t mask) {
        const PlacedGeometry& placed = shapes.geometries[index];
        const MeshKey key(placed.geometry.get(), placed.deformation ? index + 1 : 0);
        const bool known = part.meshes.contains(key);
        part.meshes.insert(old.extract(key));
        Mesh& mesh = part.meshes[key];
        mesh.source = placed.geometry;
        if (!known && (placed.deformation || !mesh.level.handle)) {
            const Use use = !placed.deformation                ? Use::lasting
                            : mesh.refits++ % most_refits == 0 ? Use::deforming
                                                               : Use::refit;
            add_mesh(jobs.emplace_back(&mesh.level, use), *placed.geometry, instances[index], 0);
        }
        entries.push_back({&mesh.level, instances[index].render_from_mesh, mask, is_opaque(instances[index]), {index}});
    }

    // `matrices` will hold one for each of `members`.
    void merge(Part& part, std::span<const uint32_t> members, uint32_t mask, VkDeviceAddress matrices) {
        for (size_t i = 0; i < members.size(); ++i) {
            if (i == 0 || jobs.back().primitives > most_merged_triangles) {
                jobs.emplace_back(&part.merged.emplace_back(), merged_use);
                entries.push_back({&part.merged.back(), mat4x3(1), mask, false});
            }
            add_mesh(jobs.back(), *shapes.geometries[members[i]].geometry, instances[members[i]],
                     matrices + i * sizeof(VkTransformMatrixKHR));
            entries.back().members.push_back(members[i]);
        }
    }

    const RenderScene& scene;
    const Shapes& shapes;
    std::span<const InstanceRecord> instances;
    size_t first_instance;
    size_t first_owner;
    bool merges;
    Use merged_use;
    std::vector<AccelerationJob> jobs;
    std::vector<Entry> entries;
};

void Bvh::build(Part& part, Plan& plan, Staging& staging, Recorder& recorder, FrameReport& report) {
    Part old = std::exchange(part, {});
    old.merged.clear();
    const std::unordered_set<const Geometry*> repeats =
        plan.merges ? worth_instancing(plan.shapes.geometries) : std::unordered_set<const Geometry*>{};
    std::map<uint32_t, std::vector<uint32_t>> to_merge;
    for (uint32_t i = 0; i < plan.instances.size(); ++i) {
        const InstanceRecord& instance = plan.instances[i];
        if (!has(instance.flags, instance_solid | instance_see_through)) continue;
        const uint32_t mask = mask_of(plan.scene.materials().materials[instance.material]);
        part.masks |= mask;
        if ((!plan.merges || repeats.contains(plan.shapes.geometries[i].geometry.get())) &&
            can_instance(dmat4(instance.render_from_mesh))) {
            plan.place(part, old.meshes, i, mask);
        } else {
            to_merge[mask].push_back(i);
        }
    }
    old = {};

    std::vector<VkTransformMatrixKHR> rows;
    for (const uint32_t i : to_merge | std::views::values | std::views::join)
        rows.push_back(rows_of(plan.instances[i].render_from_mesh));
    const Buffer matrices = rows.empty() ? Buffer() : Buffer(device_, std::span(rows).size_bytes());
    staging.upload(rows, matrices);
    staging.finish();
    VkDeviceAddress next = matrices.start();
    for (const auto& [mask, members] : to_merge) {
        plan.merge(part, members, mask, next);
        next += members.size() * sizeof(VkTransformMatrixKHR);
    }
    const bool refits =
        std::ranges::all_of(plan.jobs, [](const AccelerationJob& job) { return job.use == Use::refit; });
    builder_.build(recorder, refits ? "refit" : "bottom levels", plan.jobs, report);

    for (const Plan::Entry& entry : plan.entries) {
        const size_t first = plan.first_owner + part.owners.size();
        if (first >= most_owners)
            throw Failure({"the scene has more instances than a GPU can trace", Error::Kind::full});
        part.placed.push_back({.transform = rows_of(entry.matrix),
                               .instanceCustomIndex = static_cast<uint32_t>(first),
                               .mask = entry.mask,
                               .flags = entry.opaque ? uint32_t{VK_GEOMETRY_INSTANCE_FORCE_OPAQUE_BIT_KHR} : 0,
                               .accelerationStructureReference = entry.level->address});
        for (const uint32_t member : entry.members)
            part.owners.push_back(static_cast<uint32_t>(plan.first_instance + member));
    }
}

void Bvh::build_top(bool all, Staging& staging, Recorder& recorder, FrameReport& report) {
    const size_t count = still_.placed.size() + moving_.placed.size();
    all |= placed_.reserve(device_, count * sizeof(VkAccelerationStructureInstanceKHR));
    all |= owners_.provide(device_, record_.owners, still_.owners.size() + moving_.owners.size());
    if (all) {
        staging.upload(still_.placed, placed_);
        staging.upload(still_.owners, owners_);
    }
    staging.upload(moving_.placed, placed_, std::span(still_.placed).size_bytes());
    staging.upload(moving_.owners, owners_, std::span(still_.owners).size_bytes());
    staging.finish();
    AccelerationJob job{&top_, Use::passing};
    job.add_instances(placed_.start(), count);
    builder_.build(recorder, "top level", {&job, 1}, report);
    record_.top = top_.address;
    record_.masks = still_.masks | moving_.masks;
}

BvhRecord Bvh::update(const RenderScene& scene, const GpuInstances& instances, Staging& staging, Recorder& recorder,
                      FrameReport& report) {
    const Snapshot& snapshot = scene.snapshot();
    const RenderScene::Revisions& now = scene.revisions();
    // A material that is only repainted changes nothing here.
    Digest kinds = kinds_;
    if (now.materials != seen_.materials || now.still_geometry != seen_.still_geometry) {
        kinds = {};
        for (const MaterialRecord& material : scene.materials().materials) kinds.add(mask_of(material));
        for (const auto part : {instances.still(), instances.moving()}) {
            for (const InstanceRecord& instance : part) kinds.add(instance.flags);
        }
    }
    const bool all = now.still_geometry != seen_.still_geometry || kinds != kinds_;
    if (!all && now.geometry == seen_.geometry) {
        seen_ = now;
        return record_;
    }

    const Zone zone("BVH");
    // Once a still mesh has been moved by hand, it is likely to move again.
    if (now.still_geometry != seen_.still_geometry) {
        const Digest meshes = digest_of_meshes(*snapshot.still);
        edited_ = std::exchange(still_meshes_, meshes) == meshes && (edited_ || space_ == scene.space());
        space_ = scene.space();
    }
    // After a failure, a level may have been made and never built.
    if (std::exchange(seen_, {}).geometry == 0) {
        still_ = {};
        moving_ = {};
        edited_ = false;
    }
    if (all) {
        Plan plan{scene, *snapshot.still, instances.still(), 0, 0, !edited_, Use::lasting};
        build(still_, plan, staging, recorder, report);
    }
    Plan plan{scene, *snapshot.moving, instances.moving(), instances.still().size(), still_.owners.size(),
              false, Use::passing};
    build(moving_, plan, staging, recorder, report);
    build_top(all, staging, recorder, report);
    kinds_ = kinds;
    seen_ = now;
    return record_;
}

}  // namespace candela::gpu
