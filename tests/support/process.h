#pragma once

#include <functional>
#include <string>
#include <vector>

#include <sys/types.h>

#include "support/files.h"

namespace candela::testing {

using Words = std::vector<std::string>;

// A program that runs in a folder, with both its outputs going to a file there. It is stopped if it outlives this.
class Process {
public:
    // `variables` are NAME=VALUE, and go before the test's own.
    Process(Words words, const std::filesystem::path& log, Words variables = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    [[nodiscard]] pid_t id() const { return id_; }
    [[nodiscard]] std::string said() const { return read(log_); }

    // Its exit status, or minus the signal that ended it.
    int finish();

private:
    std::filesystem::path log_;
    pid_t id_ = 0;
};

// Waits for it, far longer than it should take.
bool eventually(const std::function<bool()>& condition);

}  // namespace candela::testing
