#pragma once

#include "gpu/records.h"
#include "gpu/vulkan/recorder.h"

namespace candela::gpu {

// Which lamps can reach each cell of a view.
class LampCells {
public:
    explicit LampCells(Pipelines& pipelines)
        : device_(pipelines.device()), cluster_(pipelines.add({"cluster_lamps.comp"})) {}

    void prepare(FrameRecord& frame) { bits_.provide(device_, frame.lamp_bits, size_t{cells} * frame.lamp_words); }

    void update(Recorder& recorder, const FrameRecord& frame) const {
        if (frame.lamp_words == 0) return;
        recorder.pass("lamp clusters");
        recorder.dispatch(cluster_, {cells / 64, frame.lamp_words, 1});
    }

private:
    static constexpr uint32_t cells = lamp_cells.x * lamp_cells.y * lamp_cells.z;

    const Device& device_;
    const Pipeline& cluster_;
    Buffer bits_;
};

}  // namespace candela::gpu
