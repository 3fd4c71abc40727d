#pragma once

#include "runtime/script/scripts.h"

namespace candela {

// A scene in play. The same input always gives the same game. It must stay on the thread that made it.
class Game {
public:
    // A longer frame counts as this, so that a stall throws nothing far.
    static constexpr double longest_step = 0.1;
    static constexpr double fixed_step = 1.0 / 60;

    struct Voice {
        std::function<void(const std::string&)> say;       // What scripts print.
        std::function<void(const std::string&)> complain;  // Their errors.
    };

    // It changes the scene. `given` are the settings that the scene's own don't replace. `queries` may have been
    // readied on the same meshes.
    Game(Scene& scene, const Settings& settings, std::set<std::string> given, const Voice& voice, Queries queries = {});

    void step(InputFrame input);
    void reload_saved_scripts() { scripts_.reload_saved(); }

    // As the last step left them.
    [[nodiscard]] const Snapshot& snapshot() const { return snapshot_; }
    [[nodiscard]] double time() const { return state_.scene.time; }
    [[nodiscard]] std::span<const ScreenText> texts() const { return state_.texts; }
    [[nodiscard]] Warnings errors() const { return scripts_.errors(); }
    [[nodiscard]] std::optional<int> exit_status() const { return state_.exit_status; }
    // Whether the player steers a walker, and so needs no pointer.
    [[nodiscard]] bool is_steered() const { return steered_; }

    Settings& settings() { return state_.settings; }

private:
    void look();
    void move_walkers();
    void follow_weather();

    PlayState state_;
    std::set<std::string> given_;
    Scripts scripts_;
    Snapshot snapshot_;
    Settings scenes_own_;  // As they were after the last step.
    double unstepped_ = 0;
    bool steered_ = false;
};

}  // namespace candela
