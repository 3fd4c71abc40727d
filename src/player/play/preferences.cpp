#include "player/play/preferences.h"

#include <fstream>

#include "core/digest.h"
#include "core/text.h"
#include "io/file.h"

namespace candela::player {
namespace {

// Empty where the user has no home.
std::filesystem::path preferences_path(std::string title) {
    const std::filesystem::path folder = user_folder("XDG_CONFIG_HOME", ".config");
    const std::string mark = Digest().add_all(title).text().substr(0, 8);
    std::erase_if(title, [](unsigned char c) { return c > 127 || std::isalnum(c) == 0; });
    return folder.empty() ? folder : folder / formatted("{}-{}.settings", title.substr(0, 40), mark);
}

}  // namespace

std::span<const std::string_view> Preferences::keys() {
    static constexpr auto all = std::to_array<std::string_view>(
        {"quality", "raster.render_scale", "frame_cap", "vsync", "raster.antialiasing", "raster.shadows",
         "raster.occlusion", "raster.reflections", "raster.refraction", "raster.bloom"});
    return all;
}

Preferences::Preferences(const std::string& title) : path_(preferences_path(title)) {
    std::ifstream file(path_);
    for (std::string line; std::getline(file, line);) {
        const std::string_view text = without_byte_order_mark(line);
        if (const size_t equals = text.find('='); equals != std::string::npos)
            values_[std::string(trim(text.substr(0, equals)))] = trim(text.substr(equals + 1));
    }
}

void Preferences::apply(Settings& settings, const std::set<std::string>& given) const {
    for (const auto& [key, value] : values_) {
        if (std::ranges::contains(keys(), key) && !given.contains(key)) std::ignore = set_setting(settings, key, value);
    }
}

Result<> Preferences::remember(Settings before, Settings after) {
    for (const auto& [old, now] : std::views::zip(bind_settings(before), bind_settings(after))) {
        if (old.get() != now.get() && std::ranges::contains(keys(), now.key)) values_[now.key] = now.get();
    }
    std::string text;
    for (const auto& [key, value] : values_) text += formatted("{}={}\n", key, value);
    return path_.empty() ? Result<>() : write_file(path_, as_bytes(text));
}

}  // namespace candela::player
