#pragma once

#include "engine/open_model.h"
#include "runtime/game.h"

namespace candela::player {

struct PlayOptions {
    bool headless = false;
    std::filesystem::path input;     // A recording, in place of the player.
    std::filesystem::path record;    // Where one is written.
    std::optional<uint32_t> frames;  // The most to play.
    std::string output;              // Of a headless run's frames, with {frame}.
    uint32_t every = 1;              // Of so many frames, the last is written.
};

// Plays a scene until it or the player ends it, and gives the exit status that its scripts asked for.
Result<int> play(const ModelRequest& scene, const Settings& settings, const PlayOptions& options,
                 const Game::Voice& voice);

}  // namespace candela::player
