#pragma once

#include "gpu/vulkan/recorder.h"

namespace candela::gpu {

// A BVH over triangles, or over instances of other ones.
struct Acceleration {
    Buffer memory;
    Owned<VkAccelerationStructureKHR> handle;
    VkDeviceAddress address = 0;
};

// One to build. What it points at needs to last only until it is built.
struct AccelerationJob {
    enum class Use : uint8_t {
        lasting,    // It is compacted.
        passing,    // It will soon be built again.
        deforming,  // It will be refitted.
        refit,      // The target was built as `deforming`, from the same triangles.
    };

    // A vertex begins with its position. `matrix` is a VkTransformMatrixKHR, or 0.
    void add_triangles(const void* vertices, size_t stride, size_t vertex_count, const uvec3* triangles, size_t count,
                       VkDeviceAddress matrix, bool opaque);
    void add_instances(VkDeviceAddress instances, size_t count);

    Acceleration* target;
    Use use;
    std::vector<VkAccelerationStructureGeometryKHR> geometries;
    std::vector<VkAccelerationStructureBuildRangeInfoKHR> ranges;
    size_t primitives = 0;
};

class AccelerationBuilder {
public:
    explicit AccelerationBuilder(const Device& device) : device_(device) {}

    // In as many submissions as keeps each short. `name` is their pass's.
    void build(Recorder& recorder, std::string_view name, std::span<const AccelerationJob> jobs, FrameReport& report);

private:
    void make(Acceleration& target, VkAccelerationStructureTypeKHR type, size_t bytes) const;
    void build_batch(Recorder& recorder, std::span<const AccelerationJob> jobs);
    void compact(Recorder& recorder, std::span<Acceleration* const> targets, FrameReport& report) const;

    const Device& device_;
    Buffer scratch_;
};

}  // namespace candela::gpu
