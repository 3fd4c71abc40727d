#include "gpu/passes/picture.h"

namespace candela::gpu {

PicturePasses::PicturePasses(Pipelines& pipelines)
    : device_(pipelines.device()),
      bloom_(pipelines.add({"bloom.comp"})),
      develop_(pipelines.add({"develop.comp"})),
      inspect_(pipelines.add({"inspect.comp"})) {}

void PicturePasses::prepare(FrameRecord& frame) {
    glow_.provide(device_, frame.glow,
                  first_of_level(frame.picture_size, glow_levels(frame.picture_size, frame.display.bloom)));
    picture_.provide(device_, frame.picture, area(frame.picture_size));
}

void PicturePasses::bloom(Recorder& recorder, const FrameRecord& frame) const {
    const uint32_t levels = glow_levels(frame.picture_size, frame.display.bloom);
    if (levels == 0) return;
    recorder.pass("bloom");
    for (uint32_t level = 0; level < levels; ++level)
        recorder.cover(bloom_, halved(frame.picture_size, level + 1), {level, 0, 0, 0});
    for (uint32_t level = levels - 1; level-- > 0;)
        recorder.cover(bloom_, halved(frame.picture_size, level + 1), {level, 1, 0, 0});
}

void PicturePasses::develop(Recorder& recorder, const FrameRecord& frame, Inspection show) const {
    if (show != Inspection::picture) {
        recorder.pass("inspect");
        recorder.cover(inspect_, frame.picture_size, {static_cast<uint32_t>(show), 0, 0, 0});
        return;
    }
    bloom(recorder, frame);
    recorder.pass("develop");
    recorder.cover(develop_, frame.picture_size);
}

}  // namespace candela::gpu
