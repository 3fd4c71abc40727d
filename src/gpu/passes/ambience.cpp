#include "gpu/passes/ambience.h"

namespace candela::gpu {
namespace {

bool shades_in_compute(const FrameRecord& frame) { return frame.msaa == 0 && !has(frame.flags, frame_is_depth); }

bool reads_probes(const FrameRecord& frame) { return shades_in_compute(frame) && frame.probe_spacing > 0; }

bool reads_environment(const FrameRecord& frame) {
    return shades_in_compute(frame) && is_lit_by_map(frame.environment_light, frame.tables);
}

bool finds_fog(const FrameRecord& frame) { return shades_in_compute(frame) && frame.fog.density > 0; }

}  // namespace

AmbiencePasses::AmbiencePasses(Pipelines& pipelines)
    : device_(pipelines.device()),
      probes_(pipelines.add({"indirect.comp"})),
      environment_(pipelines.add({"image_light.comp"})),
      fog_(pipelines.add({"fog.comp"})) {}

void AmbiencePasses::prepare(FrameRecord& frame) {
    indirect_.provide(device_, frame.indirect, reads_probes(frame) ? 2 * area(frame.size) : 0);
    distant_.provide(device_, frame.distant, reads_environment(frame) ? area(frame.size) : 0);
    fog_cover_.provide(device_, frame.fog_cover, finds_fog(frame) ? area(frame.size) : 0);
}

void AmbiencePasses::read_probes(Recorder& recorder, const FrameRecord& frame) const {
    if (!reads_probes(frame)) return;
    recorder.pass("irradiance probes");
    recorder.cover(probes_, frame.size);
}

void AmbiencePasses::read_environment(Recorder& recorder, const FrameRecord& frame) const {
    if (!reads_environment(frame)) return;
    recorder.pass("image-based light");
    recorder.cover(environment_, frame.size);
}

void AmbiencePasses::find_fog(Recorder& recorder, const FrameRecord& frame) const {
    if (!finds_fog(frame)) return;
    recorder.pass("fog");
    recorder.cover(fog_, frame.size);
}

}  // namespace candela::gpu
