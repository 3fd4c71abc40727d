#include "gpu/passes/deform.h"

namespace candela::gpu {
namespace {

// A node's instances come together, and share one result.
bool begins_job(std::span<const PlacedGeometry> geometries, size_t i) {
    return geometries[i].deformation && (i == 0 || geometries[i - 1].geometry != geometries[i].geometry ||
                                         geometries[i - 1].deformation != geometries[i].deformation);
}

DeformJob job_for(const GpuMesh& mesh) {
    return {.rest_vertices = mesh.record.vertices,
            .rest_extras = mesh.record.extras,
            .rest_clusters = mesh.record.clusters,
            .triangles = mesh.record.triangles,
            .vertex_count = static_cast<uint32_t>(mesh.source->vertices.size()),
            .extra_count = static_cast<uint32_t>(mesh.source->extras.size()),
            .cluster_count = mesh.record.cluster_count};
}

// Points the jobs' results into `buffer`, and gives the bytes that they take.
size_t lay_out(std::span<DeformJob> jobs, const Buffer& buffer) {
    size_t offset = 0;
    const auto place = [&]<class Record>(const Record*& address, size_t count) {
        address = buffer.address<Record>(offset);
        offset += padded(count * sizeof(Record));
    };
    for (DeformJob& job : jobs) {
        place(job.vertices, job.vertex_count);
        place(job.extras, job.extra_count);
        place(job.clusters, job.cluster_count);
    }
    return offset;
}

}  // namespace

DeformPass::DeformPass(Pipelines& pipelines)
    : device_(pipelines.device()),
      move_vertices_(pipelines.add({"deform.comp", 0})),
      bound_clusters_(pipelines.add({"deform.comp", 1})) {}

void DeformPass::prepare(std::span<const PlacedGeometry> geometries, const GpuMeshes& meshes,
                         std::span<InstanceRecord> instances, Staging& staging, FrameRecord& frame) {
    const std::vector<DeformJob> earlier = std::exchange(jobs_, {});
    std::vector<MorphRecord> morphs;
    std::vector<mat4x3> joints;
    std::vector<std::pair<size_t, size_t>> firsts;  // Of each job's morphs and joints.
    const Deformation* node = nullptr;
    for (size_t i = 0; i < geometries.size(); ++i) {
        if (!begins_job(geometries, i)) continue;
        const GpuMesh& mesh = meshes[geometries[i]];
        if (std::exchange(node, geometries[i].deformation.get()) != geometries[i].deformation.get())
            joints.append_range(node->joints);
        firsts.emplace_back(morphs.size(), joints.size() - node->joints.size());
        DeformJob& job = jobs_.emplace_back(job_for(mesh));
        job.deform = weigh_morphs(*mesh.source, *node, mesh.morph_targets, morphs);
        job.deform.influences = mesh.influences;
    }
    due_ = !jobs_.empty();
    if (!due_) return;

    std::swap(results_, earlier_results_);
    if (results_.reserve(device_, lay_out(jobs_, results_))) lay_out(jobs_, results_);
    staging.send(jobs_[0].deform.morphs, morphs_, morphs);
    staging.send(jobs_[0].deform.joints, joints_, joints);
    for (size_t i = 0; i < jobs_.size(); ++i) {
        jobs_[i].deform.morphs = morphs_.address<MorphRecord>(firsts[i].first * sizeof(MorphRecord));
        jobs_[i].deform.joints = joints_.address<mat4x3>(firsts[i].second * sizeof(mat4x3));
    }
    staging.send(frame.deform_jobs, job_records_, jobs_);

    for (size_t i = 0, begun = 0; i < geometries.size(); ++i) {
        if (!geometries[i].deformation) continue;
        begun += begins_job(geometries, i) ? 1 : 0;
        const DeformJob& job = jobs_[begun - 1];
        const bool continues = begun <= earlier.size() && earlier[begun - 1].rest_vertices == job.rest_vertices &&
                               earlier[begun - 1].vertex_count == job.vertex_count;
        instances[i].vertices = job.vertices;
        instances[i].extras = job.extras;
        instances[i].clusters = job.clusters;
        instances[i].earlier_vertices = continues ? earlier[begun - 1].vertices : job.vertices;
    }
}

void DeformPass::run(Recorder& recorder) {
    if (!std::exchange(due_, false)) return;
    recorder.pass("deform");
    const auto run_jobs = [&](const Pipeline& pipeline, uint32_t DeformJob::* count) {
        constexpr size_t most_rows = 65535;
        size_t total = 0;
        for (const DeformJob& job : jobs_) total += job.*count;
        // Groups stride, so the mean job sets how many there are.
        const size_t groups = std::min<size_t>(divide_up(total, 64 * jobs_.size()), 4096);
        for (size_t first = 0; first < jobs_.size(); first += most_rows)
            recorder.dispatch(pipeline, {groups, std::min(most_rows, jobs_.size() - first), 1}, {first, 0, 0, 0});
    };
    run_jobs(move_vertices_, &DeformJob::vertex_count);
    run_jobs(bound_clusters_, &DeformJob::cluster_count);
}

}  // namespace candela::gpu
