#pragma once

#include "player/play/play.h"
#include "render/renderer.h"

namespace candela::player {

// One run of a game, from a file and perhaps a recording, with or without a window. Its functions throw Failure.
class Sitting {
public:
    Sitting(const ModelRequest& request, const Settings& settings, const PlayOptions& options,
            const Game::Voice& voice);

    // A package's, or else baked now. It must come before the first step, and may run on any thread.
    [[nodiscard]] std::shared_ptr<const ProbeGrid> find_light(const Settings& settings, const Monitor& monitor) const;

    // The recording's next frame, if there is one, stands in for `live`.
    void step(const InputFrame& live);
    [[nodiscard]] bool is_over() const;
    [[nodiscard]] size_t frames() const { return frames_; }

    void save_recording() const;

    [[nodiscard]] std::string title() const;
    Game& game() { return game_; }

private:
    const PlayOptions& options_;
    std::filesystem::path path_;
    std::vector<InputRun> to_replay_;  // From the last back.
    Subject subject_;
    Game game_;
    std::vector<InputRun> recorded_;
    size_t frames_ = 0;
};

// These play until it is over.
void play_headless(Sitting& sitting, const PlayOptions& options);
void play_in_window(Sitting& sitting, const std::set<std::string>& given, const Game::Voice& voice);

}  // namespace candela::player
