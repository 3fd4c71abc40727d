#include "scene/settings.h"

#include <algorithm>
#include <bit>
#include <charconv>

#include "core/image.h"
#include "core/text.h"

namespace candela {
namespace {

std::optional<vec3> parse_colour(std::string_view text) {
    const std::vector<double> numbers = parse_numbers(text);
    if (numbers.empty()) return std::nullopt;
    return TextForm<vec3>::parse(text, {0, 1e9});
}

std::optional<vec3> parse_hex_colour(std::string_view text) {
    if (text.size() != 7 || text[0] != '#') return std::nullopt;
    uint32_t code = 0;
    const char* end = std::to_address(text.end());
    if (std::from_chars(&text[1], end, code, 16).ptr != end) return std::nullopt;
    return linear_from_srgb(vec3(uvec3(code >> 16, code >> 8, code) & 255u) / 255.0f);
}

}  // namespace

template <>
std::string TextForm<DeviceChoice>::form(Range /*range*/) {
    return "auto, cpu, gpu or gpu:N";
}

template <>
DeviceChoice TextForm<DeviceChoice>::parse(std::string_view text, Range range) {
    using enum DeviceChoice::Kind;
    const std::string word = lower_case(trim(text));
    if (word == "auto") return {automatic};
    if (word == "cpu") return {cpu};
    if (word == "gpu") return {gpu};
    if (word.starts_with("gpu:")) return {gpu, TextForm<uint32_t>::parse(word.substr(4), {0, 255})};
    fail_usage("expected {}, not '{}'", form(range), text);
}

template <>
std::string TextForm<DeviceChoice>::print(const DeviceChoice& value) {
    if (value.kind == DeviceChoice::Kind::gpu) return value.index ? formatted("gpu:{}", *value.index) : "gpu";
    return value.kind == DeviceChoice::Kind::cpu ? "cpu" : "auto";
}

template <>
std::string TextForm<EnvironmentChoice>::form(Range /*range*/) {
    return "an .hdr or .exr file, a radiance R,G,B, studio, sky or auto";
}

template <>
EnvironmentChoice TextForm<EnvironmentChoice>::parse(std::string_view text, Range range) {
    using enum EnvironmentChoice::Kind;
    const std::string word = lower_case(trim(text));
    if (word == "auto") return {automatic};
    if (word == "studio") return {studio};
    if (word == "sky") return {sky};
    if (const std::optional<vec3> radiance = parse_colour(text)) return {uniform, *radiance};
    if (text.find_first_of("./") == std::string_view::npos) fail_usage("expected {}, not '{}'", form(range), text);
    return {.kind = file, .file = std::string(text)};
}

template <>
std::string TextForm<EnvironmentChoice>::print(const EnvironmentChoice& value) {
    const std::array<std::string, 5> texts{"auto", "studio", "sky", to_text(value.radiance), value.file};
    return texts[static_cast<size_t>(value.kind)];
}

template <>
std::string TextForm<Background>::form(Range /*range*/) {
    return "environment, transparent, white, black, a linear R,G,B or an sRGB #RRGGBB";
}

template <>
Background TextForm<Background>::parse(std::string_view text, Range range) {
    using enum Background::Kind;
    const std::string word = lower_case(trim(text));
    if (word == "environment") return {environment};
    if (word == "transparent") return {transparent};
    if (word == "white" || word == "black") return {colour, vec3(word == "white" ? 1 : 0)};
    if (const std::optional<vec3> given = parse_hex_colour(word)) return {colour, *given};
    if (const std::optional<vec3> given = parse_colour(word)) return {colour, *given};
    fail_usage("expected {}, not '{}'", form(range), text);
}

template <>
std::string TextForm<Background>::print(const Background& value) {
    const std::array<std::string, 3> texts{"environment", "transparent", to_text(value.colour)};
    return texts[static_cast<size_t>(value.kind)];
}

std::vector<OutputChannel> Channels::each() const {
    std::vector<OutputChannel> all;
    for (uint32_t left = bits; left != 0; left &= left - 1)
        all.push_back(static_cast<OutputChannel>(std::countr_zero(left)));
    return all;
}

template <>
std::string TextForm<Channels>::form(Range range) {
    return TextForm<OutputChannel>::form(range) + ", or several with commas";
}

template <>
Channels TextForm<Channels>::parse(std::string_view text, Range range) {
    Channels channels = TextForm<OutputChannel>::parse(text.substr(0, text.find(',')), range);
    for (const auto word : text | std::views::split(','))
        channels.bits |= Channels(TextForm<OutputChannel>::parse(std::string_view(word), range)).bits;
    return channels;
}

template <>
std::string TextForm<Channels>::print(const Channels& value) {
    std::string text;
    for (const OutputChannel channel : value.each()) text += (text.empty() ? "" : ",") + to_text(channel);
    return text;
}

std::vector<BoundField> bind_settings(Settings& settings) {
    std::vector<BoundField> fields;
    bind_fields(settings, fields);
    return fields;
}

Result<> set_setting(Settings& settings, std::string_view key, std::string_view value) {
    return guarded([&] {
        const std::vector<BoundField> fields = bind_settings(settings);
        const auto found = std::ranges::find(fields, key, &BoundField::key);
        if (found == fields.end()) fail_usage("there is no setting '{}'; `candela settings` lists them", key);
        found->set(value);
    });
}

Result<> check_settings(const Settings& settings) {
    Settings copy = settings;
    for (const BoundField& field : bind_settings(copy)) {
        if (Result<> checked = guarded([&] { field.set(field.get()); }, field.key); !checked) return checked;
    }
    if (size_t{settings.resolution.x} * settings.resolution.y > limits::image_pixels) {
        return std::unexpected(
            Error{formatted("resolution: the limit is {} pixels", limits::image_pixels), Error::Kind::usage});
    }
    return {};
}

}  // namespace candela
