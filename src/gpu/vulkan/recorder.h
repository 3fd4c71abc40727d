#pragma once

#include <vector>

#include "core/stopwatch.h"
#include "gpu/vulkan/commands.h"
#include "gpu/vulkan/pipelines.h"
#include "render/renderer.h"

namespace candela::gpu {

// Records a row of passes, each with a timestamp and a debug label. Each dispatch sees all that came
// before it.
class Recorder {
public:
    Recorder(const Device& device, const Bindings& bindings);

    template <Plain Uniforms>
    void begin(const Uniforms& uniforms) {
        begin_with(std::as_bytes(std::span(&uniforms, 1)));
    }

    // For work that runs no shader.
    void begin() { begin_with({}); }

    // The GPU then gets on with the first pass while the others are recorded, so nothing that it uses may be freed
    // before finish().
    void hurry() { hurried_ = true; }

    // Ends the pass before. `name` is a literal.
    void pass(std::string_view name);

    void clear(const Buffer& buffer, size_t bytes, size_t offset = 0);
    void copy(const Buffer& source, const Buffer& target);
    void write(const Buffer& buffer, std::span<const std::byte> bytes);

    // The shader reads `step` as push constants.
    void dispatch(const Pipeline& pipeline, uvec3 groups, uvec4 step = uvec4(0));

    // A thread for each of `size`: in groups of 8 by 8, or each with its rays.
    void cover(const Pipeline& pipeline, uvec2 size, uvec4 step = uvec4(0));
    // As many groups, or threads with rays, as three words in `sizes` say.
    void dispatch_indirect(const Pipeline& pipeline, const Buffer& sizes, size_t offset, uvec4 step);

    // Draws as `command` says, into images that are in the general layout.
    void draw(const Pipeline& pipeline, const Canvas& canvas, const Buffer& command);

    [[nodiscard]] Commands& commands() { return *commands_; }

    // Submits, waits for the GPU, and adds the passes to `report`.
    void finish(FrameReport& report);

private:
    static constexpr uint32_t max_passes = 63;

    void begin_with(std::span<const std::byte> uniforms);
    void use(const Pipeline& pipeline, const uvec4& step);
    void bind();
    void end_pass();
    void read_timestamps();

    const Device& device_;
    const Bindings& bindings_;
    Owned<VkQueryPool> timestamps_;
    std::vector<PassTime> passes_;
    Stopwatch pass_clock_;
    bool hurried_ = false;
    Commands head_;
    Commands tail_;  // All but the first pass, in a hurry.
    Commands* commands_ = &head_;
};

}  // namespace candela::gpu
