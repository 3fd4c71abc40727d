#include "gpu/passes/environment.h"

namespace candela::gpu {
namespace {

constexpr uint32_t blur_shader[]{
#include "gpu/spirv/blur_environment.inc"
};

// Halving levels add up to less than twice the first.
constexpr size_t texel_room = blur_side * blur_side + gloss_levels * least_blur_side * least_blur_side / 2;

}  // namespace

EnvironmentPass::EnvironmentPass(const Device& device) : levels_(device, texel_room * sizeof(vec4)) {}

void EnvironmentPass::prepare(FrameRecord& frame) const { frame.blurred_environment = levels_.address<vec4>(); }

void EnvironmentPass::update(Recorder& recorder, const FrameRecord& frame, uint64_t revision) {
    if (frame.tables.environment_size == uvec2(1) || (revision == revision_ && frame.environment_ceiling == ceiling_))
        return;
    recorder.pass("environment");
    recorder.dispatch(blur_shader, {blur_side / 8, blur_side / 16, gloss_levels + 1});
    revision_ = revision;
    ceiling_ = frame.environment_ceiling;
}

}  // namespace candela::gpu
