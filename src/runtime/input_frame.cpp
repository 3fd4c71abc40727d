#include "runtime/input_frame.h"

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/text.h"
#include "io/lines.h"

namespace candela {
namespace {

constexpr int recording_format = 1;

InputRun decode_run(const nlohmann::json& line) {
    const auto number = [](const nlohmann::json& value, double least, double most) {
        if (!value.is_number() || value.get<double>() < least || value.get<double>() > most)
            fail("expected a number from {} to {}", least, most);
        return value.get<double>();
    };
    const auto pair = [&](const nlohmann::json& value) {
        return dvec2(number(value.at(0), -1e6, 1e6), number(value.at(1), -1e6, 1e6));
    };
    if (!line.is_object()) fail("expected an object");
    InputRun run;
    InputFrame& frame = run.frame;
    for (const auto& member : line.items()) {
        const std::string& key = member.key();
        const nlohmann::json& value = member.value();
        const auto read = [&] {
            if (key == "frames") {
                run.count = static_cast<uint32_t>(number(value, 1, 1e9));
            } else if (key == "seconds") {
                frame.seconds = number(value, 0, 1e9);
            } else if (key == "down") {
                value.get_to(frame.down);
            } else if (key == "mouse" || key == "pointer") {
                (key == "mouse" ? frame.mouse : frame.pointer) = pair(value);
            } else if (key == "wheel") {
                frame.wheel = number(value, -1e6, 1e6);
            } else if (key == "axes") {
                for (size_t i = 0; i < frame.axes.size(); ++i) frame.axes[i] = number(value.at(i), -1, 1);
            } else {
                fail("this is none of frames, seconds, down, mouse, pointer, wheel and axes");
            }
        };
        value_or_fail(guarded(read, key));
    }
    return run;
}

}  // namespace

std::string encode_recording(std::span<const InputRun> runs) {
    std::string text = formatted("{{\"candela_input\":{}}}\n", recording_format);
    const InputFrame idle;
    for (const auto& [frame, count] : runs) {
        nlohmann::ordered_json line{{"frames", count}, {"seconds", frame.seconds}};
        if (!frame.down.empty()) line["down"] = frame.down;
        if (frame.mouse != idle.mouse) line["mouse"] = {frame.mouse.x, frame.mouse.y};
        if (frame.pointer != idle.pointer) line["pointer"] = {frame.pointer.x, frame.pointer.y};
        if (frame.wheel != 0) line["wheel"] = frame.wheel;
        if (frame.axes != idle.axes) line["axes"] = frame.axes;
        text += line.dump() + "\n";
    }
    return text;
}

std::vector<InputRun> decode_recording(std::string_view text) {
    std::vector<InputRun> runs;
    bool begun = false;
    for (const auto [index, piece] : std::views::enumerate(text_of(text) | std::views::split('\n'))) {
        const std::string_view line = trim(std::string_view(piece));
        if (line.empty()) continue;
        const auto read = [&] {
            const nlohmann::json json = nlohmann::json::parse(line, nullptr, false);
            if (json.is_discarded()) fail("this is not one whole value in JSON, as each line must be");
            if (std::exchange(begun, true)) return runs.push_back(decode_run(json));
            if (!json.contains("candela_input"))
                fail(R"(this is not a recording, which begins {{"candela_input":{}}})", recording_format);
            if (!json["candela_input"].is_number()) fail("candela_input: expected a number");
            if (json["candela_input"].get<double>() > recording_format) fail("this recording is from a later Candela");
        };
        value_or_fail(guarded(read, formatted("line {}", index + 1)));
    }
    if (!begun) fail("the file is empty");
    return runs;
}

}  // namespace candela
