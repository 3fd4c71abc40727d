#pragma once

#include <fstream>

#include "support/process.h"

namespace candela::testing {

// The built program, as a shell runs it.
class Program : public ::testing::Test {
protected:
    void start(Words words) {
        words.insert(words.begin(), CANDELA_PROGRAM);
        child = std::make_unique<Process>(
            words, folder / "said",
            Words{"XDG_CACHE_HOME=" + (folder / "cache").string(), "DISPLAY=", "WAYLAND_DISPLAY=none"});
    }

    int finish() {
        const int status = child->finish();
        said = child->said();
        return status;
    }

    int run(const Words& words) {
        start(words);
        return finish();
    }

    [[nodiscard]] bool catches(int signal) const {
        std::ifstream status(formatted("/proc/{}/status", child->id()));
        for (std::string word; status >> word && word != "SigCgt:";) continue;
        uint64_t caught = 0;
        status >> std::hex >> caught;
        return (caught >> (signal - 1) & 1) != 0;
    }

    const std::string example = CANDELA_SOURCE "/examples/still_life.glb";
    Folder folder;
    std::unique_ptr<Process> child;
    std::string said;
};

}  // namespace candela::testing
