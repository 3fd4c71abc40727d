#include "gpu/passes/environment.h"

namespace candela::gpu {

EnvironmentPass::EnvironmentPass(Pipelines& pipelines)
    : paint_sky_(pipelines.add({"sky.comp"})),
      blur_(pipelines.add({"blur_environment.comp"})),
      project_(pipelines.add({"harmonics.comp"})),
      skies_(pipelines.device(), 2 * area(sky_size) * sizeof(vec4)),
      levels_(pipelines.device(), first_blur_texel(gloss_levels) * sizeof(vec4)),
      harmonics_(pipelines.device(), harmonic_count * sizeof(vec4)) {}

void EnvironmentPass::prepare(FrameRecord& frame, const RenderScene& scene, const std::optional<SunRecord>& sun,
                              bool live) {
    frame.blurred_environment = levels_.address<vec4>();
    frame.harmonics = harmonics_.address<vec4>();

    if (has(frame.flags, frame_is_depth)) return;

    Digest content = Digest().add(scene.revisions().environment);
    if (has(frame.flags, frame_has_sky)) {
        frame.backdrop = skies_.address<vec4>();
        frame.tables.environment = skies_.address<vec4>(area(sky_size) * sizeof(vec4));
        frame.backdrop_size = frame.tables.environment_size = sky_size;
        frame.tables.environment_cells = uvec2(0);
        content =
            Digest().add(sun.value_or(SunRecord{}), frame.sky_strength, live ? in_strides(frame.clouds) : frame.clouds);
    }
    due_ |= std::exchange(content_, content) != content;
    due_ &= frame.tables.environment_size != uvec2(1);
}

void EnvironmentPass::update(Recorder& recorder, const FrameRecord& frame) {
    if (!std::exchange(due_, false)) return;
    recorder.pass("environment");
    // A sky is smooth, and needs few samples.
    const bool sky = has(frame.flags, frame_has_sky);
    if (sky) recorder.cover(paint_sky_, sky_size);
    blur(recorder, sky ? 64 : 256);
    recorder.dispatch(project_, {harmonic_count, 1, 1}, {sky ? 16 : 128, 0, 0, 0});
}

void EnvironmentPass::blur(Recorder& recorder, uint32_t samples) const {
    recorder.dispatch(blur_, {blur_side / 8, blur_side / 16, gloss_levels}, {samples, 0, 0, 0});
}

}  // namespace candela::gpu
