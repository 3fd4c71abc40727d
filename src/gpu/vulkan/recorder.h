#pragma once

#include <map>
#include <vector>

#include "gpu/vulkan/bindings.h"
#include "gpu/vulkan/commands.h"
#include "render/renderer.h"

namespace candela::gpu {

// Records one submission as a row of timed passes. Each dispatch sees all that came before it.
class Recorder {
public:
    Recorder(const Device& device, const Bindings& bindings);

    template <Plain Uniforms>
    void begin(const Uniforms& uniforms) {
        begin_with(std::as_bytes(std::span(&uniforms, 1)));
    }

    // Ends the pass before.
    void pass(std::string_view name);

    void clear(const Buffer& buffer, size_t bytes, size_t offset = 0);
    void copy(const Buffer& source, const Buffer& target);

    // The pipeline is made when it is first used.
    void dispatch(std::span<const uint32_t> spirv, uvec3 groups, uint32_t variant = 0);

    // Submits, and waits for the GPU.
    std::vector<PassTime> finish();

private:
    static constexpr uint32_t max_passes = 63;

    void begin_with(std::span<const std::byte> uniforms);
    void write_timestamp();

    const Device& device_;
    const Bindings& bindings_;
    std::map<std::pair<const uint32_t*, uint32_t>, Owned<VkPipeline>> pipelines_;
    Owned<VkQueryPool> timestamps_;
    std::vector<PassTime> passes_;
    Commands commands_;
};

}  // namespace candela::gpu
