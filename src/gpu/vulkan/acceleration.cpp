#include "gpu/vulkan/acceleration.h"

#include <algorithm>

namespace candela::gpu {
namespace {

constexpr size_t batch_primitives = size_t{1} << 22;
constexpr size_t batch_jobs = 4096;
constexpr size_t kept_scratch_bytes = size_t{32} << 20;

using enum AccelerationJob::Use;

VkAccelerationStructureBuildGeometryInfoKHR describe(const AccelerationJob& job) {
    const bool top = job.geometries[0].geometryType == VK_GEOMETRY_TYPE_INSTANCES_KHR;
    VkBuildAccelerationStructureFlagsKHR flags = VK_BUILD_ACCELERATION_STRUCTURE_PREFER_FAST_TRACE_BIT_KHR;
    if (job.use == lasting) flags |= VK_BUILD_ACCELERATION_STRUCTURE_ALLOW_COMPACTION_BIT_KHR;
    if (job.use >= deforming) flags |= VK_BUILD_ACCELERATION_STRUCTURE_ALLOW_UPDATE_BIT_KHR;
    return {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR,
        .type = top ? VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR : VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR,
        .flags = flags,
        .mode = job.use == refit ? VK_BUILD_ACCELERATION_STRUCTURE_MODE_UPDATE_KHR
                                 : VK_BUILD_ACCELERATION_STRUCTURE_MODE_BUILD_KHR,
        .srcAccelerationStructure = job.use == refit ? job.target->handle.get() : nullptr,
        .geometryCount = static_cast<uint32_t>(job.geometries.size()),
        .pGeometries = job.geometries.data()};
}

}  // namespace

void AccelerationJob::add_triangles(const void* vertices, size_t stride, size_t vertex_count, const uvec3* triangles,
                                    size_t count, VkDeviceAddress matrix, bool opaque) {
    geometries.push_back(
        {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
         .geometryType = VK_GEOMETRY_TYPE_TRIANGLES_KHR,
         .geometry = {.triangles = {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
                                    .vertexFormat = VK_FORMAT_R32G32B32_SFLOAT,
                                    .vertexData = {std::bit_cast<VkDeviceAddress>(vertices)},
                                    .vertexStride = stride,
                                    .maxVertex = static_cast<uint32_t>(vertex_count - 1),
                                    .indexType = VK_INDEX_TYPE_UINT32,
                                    .indexData = {std::bit_cast<VkDeviceAddress>(triangles)},
                                    .transformData = {matrix}}},
         .flags = opaque ? VkGeometryFlagsKHR{VK_GEOMETRY_OPAQUE_BIT_KHR} : 0});
    ranges.push_back({static_cast<uint32_t>(count)});
    primitives += count;
}

void AccelerationJob::add_instances(VkDeviceAddress instances, size_t count) {
    geometries.push_back(
        {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
         .geometryType = VK_GEOMETRY_TYPE_INSTANCES_KHR,
         .geometry = {.instances = {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
                                    .data = {instances}}}});
    ranges.push_back({static_cast<uint32_t>(count)});
    primitives += count;
}

void AccelerationBuilder::make(Acceleration& target, VkAccelerationStructureTypeKHR type, size_t bytes) const {
    const RayApi& api = device_.rays();
    target.handle.reset();
    target.memory.reserve(device_, bytes);
    target.handle = device_.make(api.create, api.destroy,
                                 {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
                                  .buffer = target.memory.handle(),
                                  .size = bytes,
                                  .type = type});
    const VkAccelerationStructureDeviceAddressInfoKHR query{
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR,
        .accelerationStructure = target.handle.get()};
    target.address = api.address(device_.handle(), &query);
}

void AccelerationBuilder::build_batch(Recorder& recorder, std::span<const AccelerationJob> jobs) {
    std::vector<VkAccelerationStructureBuildGeometryInfoKHR> infos;
    std::vector<const VkAccelerationStructureBuildRangeInfoKHR*> ranges;
    size_t scratch_bytes = 0;
    for (const AccelerationJob& job : jobs) {
        auto& info = infos.emplace_back(describe(job));
        ranges.push_back(job.ranges.data());
        std::vector<uint32_t> counts(job.ranges.size());
        std::ranges::transform(job.ranges, counts.begin(), &VkAccelerationStructureBuildRangeInfoKHR::primitiveCount);
        VkAccelerationStructureBuildSizesInfoKHR sizes{VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};
        device_.rays().build_sizes(device_.handle(), VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &info,
                                   counts.data(), &sizes);
        if (job.use != refit) make(*job.target, info.type, sizes.accelerationStructureSize);
        info.dstAccelerationStructure = job.target->handle.get();
        info.scratchData.deviceAddress = scratch_bytes;
        scratch_bytes +=
            (1 + (job.use == refit ? sizes.updateScratchSize : sizes.buildScratchSize) / Buffer::alignment) *
            Buffer::alignment;
    }
    if (scratch_.size() < scratch_bytes) scratch_.reserve(device_, scratch_bytes);
    for (auto& info : infos) info.scratchData.deviceAddress += scratch_.start();
    device_.rays().build(recorder.commands().record(), static_cast<uint32_t>(infos.size()), infos.data(),
                         ranges.data());
}

// It finishes the submission that builds them.
void AccelerationBuilder::compact(Recorder& recorder, std::span<Acceleration* const> targets,
                                  FrameReport& report) const {
    constexpr auto compacted_size = VK_QUERY_TYPE_ACCELERATION_STRUCTURE_COMPACTED_SIZE_KHR;
    const auto count = static_cast<uint32_t>(targets.size());
    const Owned<VkQueryPool> pool = device_.make(
        vkCreateQueryPool, vkDestroyQueryPool,
        {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, .queryType = compacted_size, .queryCount = count});
    std::vector<VkAccelerationStructureKHR> handles(count);
    std::ranges::transform(targets, handles.begin(), [](const Acceleration* target) { return target->handle.get(); });
    vkCmdResetQueryPool(recorder.commands().record(), pool.get(), 0, count);
    recorder.commands().barrier();
    device_.rays().measure(recorder.commands().record(), count, handles.data(), compacted_size, pool.get(), 0);
    recorder.finish(report);
    std::vector<uint64_t> sizes(count);
    check(vkGetQueryPoolResults(device_.handle(), pool.get(), 0, count, count * sizeof(uint64_t), sizes.data(),
                                sizeof(uint64_t), VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
          "building a BVH");

    std::vector<Acceleration> compacted(count);
    recorder.begin();
    recorder.pass("compact");
    for (uint32_t i = 0; i < count; ++i) {
        make(compacted[i], VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR, sizes[i]);
        const VkCopyAccelerationStructureInfoKHR copy{.sType = VK_STRUCTURE_TYPE_COPY_ACCELERATION_STRUCTURE_INFO_KHR,
                                                      .src = handles[i],
                                                      .dst = compacted[i].handle.get(),
                                                      .mode = VK_COPY_ACCELERATION_STRUCTURE_MODE_COMPACT_KHR};
        device_.rays().copy(recorder.commands().record(), &copy);
    }
    recorder.finish(report);
    for (uint32_t i = 0; i < count; ++i) std::swap(*targets[i], compacted[i]);
}

void AccelerationBuilder::build(Recorder& recorder, std::string_view name, std::span<const AccelerationJob> jobs,
                                FrameReport& report) {
    while (!jobs.empty()) {
        size_t count = 1;
        for (size_t primitives = jobs[0].primitives; count < std::min(jobs.size(), batch_jobs); ++count) {
            primitives += jobs[count].primitives;
            if (primitives > batch_primitives) break;
        }
        recorder.begin();
        recorder.pass(name);
        build_batch(recorder, jobs.first(count));
        std::vector<Acceleration*> lasting_ones;
        for (const AccelerationJob& job : jobs.first(count)) {
            if (job.use == lasting) lasting_ones.push_back(job.target);
        }
        if (lasting_ones.empty()) {
            recorder.finish(report);
        } else {
            compact(recorder, lasting_ones, report);
        }
        jobs = jobs.subspan(count);
    }
    if (scratch_.size() > kept_scratch_bytes) scratch_ = {};
}

}  // namespace candela::gpu
