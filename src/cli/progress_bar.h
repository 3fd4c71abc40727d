#pragma once

#include <string>
#include <string_view>

#include "core/stopwatch.h"
#include "render/renderer.h"

namespace candela::cli {

// Shows progress and the time left on standard error: a bar in a terminal, and a line now and then in a log.
// From the first report on, Ctrl-C asks the work to stop. Before that, or a second time, it ends the program.
class ProgressBar {
public:
    explicit ProgressBar(bool quiet) : quiet_(quiet) {}
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    [[nodiscard]] Monitor monitor();

private:
    void show(std::string_view stage, double share_done);

    bool quiet_;
    bool drawn_ = false;
    std::string stage_;
    Stopwatch since_stage_;
    Stopwatch since_shown_;
};

}  // namespace candela::cli
