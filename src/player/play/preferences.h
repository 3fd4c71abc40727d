#pragma once

#include <map>
#include <set>

#include "scene/settings.h"

namespace candela::player {

// What a player has chosen on a game's settings screen. It is kept in $XDG_CONFIG_HOME/candela or ~/.config/candela.
class Preferences {
public:
    // The settings that the screen offers.
    static std::span<const std::string_view> keys();

    // What can't be read is passed over.
    explicit Preferences(const std::string& title);

    // All but the `given` keys.
    void apply(Settings& settings, const std::set<std::string>& given) const;

    // Keeps whichever of them differ between the two.
    Result<> remember(Settings before, Settings after);

private:
    std::filesystem::path path_;
    std::map<std::string, std::string> values_;
};

}  // namespace candela::player
