#pragma once

#include "engine/open_model.h"
#include "runtime/game.h"
#include "support/files.h"

namespace candela::testing {

// A game in this process, from entities as a scene file has them.
class Playing : public ::testing::Test {
protected:
    void begin(const std::string& entities) {
        game.reset();
        said.clear();
        errors.clear();
        subject = value_or_fail(
            open_whole_subject({folder.write("a.candela", R"({"candela": 1, "entities": [)" + entities + "]}")}, {}));
        game = std::make_unique<Game>(subject.scene, subject.settings, std::set<std::string>(),
                                      Game::Voice{[this](const std::string& line) { said.push_back(line); },
                                                  [this](const std::string& line) { errors.push_back(line); }});
    }

    void play(int frames, const InputFrame& input = {}) {
        for (int i = 0; i < frames; ++i) game->step(input);
    }

    Folder folder;
    Subject subject;
    std::unique_ptr<Game> game;
    std::vector<std::string> said;
    std::vector<std::string> errors;
};

}  // namespace candela::testing
