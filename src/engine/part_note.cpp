#include "engine/part_note.h"

#include <nlohmann/json.hpp>

#include "core/limits.h"

namespace candela {
namespace {

constexpr int part_format = 1;

}  // namespace

std::string encode_part_note(const PartNote& note) {
    const shading::Display& display = note.display;
    return nlohmann::ordered_json{{"format", part_format},
                                  {"picture", note.picture},
                                  {"shard", note.shard},
                                  {"shards", note.shards},
                                  {"samples", note.samples},
                                  {"transparent", note.transparent},
                                  {"background", std::bit_cast<std::array<float, 4>>(display.background)},
                                  {"exposure", note.exposure},
                                  {"gain", display.exposure},
                                  {"tonemap", to_text(static_cast<ToneMap>(display.tone_map))},
                                  {"balance", std::bit_cast<std::array<float, 3>>(display.balance)},
                                  {"contrast", display.contrast},
                                  {"saturation", display.saturation}}
        .dump();
}

PartNote decode_part_note(std::string_view text) {
    using nlohmann::json;
    if (text.empty()) fail("it is not a part of a picture; `render --samples N --shard I/N` writes those");
    const json note = json::parse(text);
    const auto number = [](const json& value, double least, double most) {
        const auto given = value.get<double>();
        if (!(given >= least && given <= most)) fail("it is damaged: {} is out of range", given);
        return given;
    };
    const auto whole = [&](const char* key, double most) { return static_cast<size_t>(number(note.at(key), 1, most)); };
    const auto real = [&](const json& value) { return static_cast<float>(number(value, -1e30, 1e30)); };
    const auto triple = [&](const json& list) { return vec3(real(list.at(0)), real(list.at(1)), real(list.at(2))); };
    if (whole("format", 1e9) > part_format) fail("a later version of Candela wrote it");
    const size_t shards = whole("shards", limits::shards);
    return {note.at("picture").get<std::string>(),
            whole("shard", static_cast<double>(shards)),
            shards,
            whole("samples", 1 << 24),
            note.at("transparent").get<bool>(),
            real(note.at("exposure")),
            {.background = {triple(note.at("background")), real(note.at("background").at(3))},
             .exposure = real(note.at("gain")),
             .tone_map = static_cast<uint32_t>(TextForm<ToneMap>::parse(note.at("tonemap").get<std::string>(), {})),
             .balance = triple(note.at("balance")),
             .contrast = real(note.at("contrast")),
             .saturation = real(note.at("saturation"))}};
}

}  // namespace candela
