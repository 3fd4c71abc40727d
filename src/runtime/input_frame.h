#pragma once

// What a player does in one frame, and recordings of that. docs/playing.md gives their format.

#include <set>
#include <string>
#include <vector>

#include "core/fields.h"

namespace candela {

enum class PadAxis : uint8_t { left_x, left_y, right_x, right_y, left_trigger, right_trigger };
constexpr std::array<std::string_view, 6> describe(Tag<PadAxis> /*tag*/) {
    return {"left_x", "left_y", "right_x", "right_y", "left_trigger", "right_trigger"};
}

struct InputFrame {
    double seconds = 1.0 / 60;
    std::set<std::string> down;  // Keys, and buttons of the mouse and the gamepad.
    dvec2 mouse{0};              // Its step, to the right and down.
    dvec2 pointer{0};            // From 0 to 1 across and down the window.
    double wheel = 0;
    std::array<double, 6> axes{};  // By PadAxis. A stick is 1 to the right and down.

    [[nodiscard]] double axis(PadAxis which) const { return axes[static_cast<size_t>(which)]; }
    bool operator==(const InputFrame&) const = default;
};

// Frames in a row that are alike.
struct InputRun {
    InputFrame frame;
    uint32_t count = 1;

    bool operator==(const InputRun&) const = default;
};

std::string encode_recording(std::span<const InputRun> runs);

// It fails with the line and the cause.
std::vector<InputRun> decode_recording(std::string_view text);

}  // namespace candela
