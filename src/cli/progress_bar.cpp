#include "cli/progress_bar.h"

#include <csignal>
#include <print>

#include <unistd.h>

namespace candela::cli {
namespace {

std::atomic<bool> interrupted = false;

void catch_one_interrupt() {
    struct sigaction action{};
    action.sa_handler = [](int /*signal*/) { interrupted = true; };
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    sigaction(SIGINT, &action, nullptr);
}

}  // namespace

ProgressBar::~ProgressBar() {
    if (drawn_) std::fputs("\r\033[K", stderr);
}

Monitor ProgressBar::monitor() {
    return {[this](std::string_view stage, double share_done) { show(stage, share_done); }, &interrupted};
}

void ProgressBar::show(std::string_view stage, double share_done) {
    static const bool terminal = isatty(STDERR_FILENO) != 0;
    if (stage != stage_) {
        if (stage_.empty()) catch_one_interrupt();
        stage_ = stage;
        since_stage_ = {};
    }
    if (quiet_ || share_done <= 0 || since_shown_.seconds() < (terminal ? 0.1 : 10)) return;
    since_shown_ = {};

    const auto left = static_cast<long>(std::ceil(std::min(since_stage_.seconds() * (1 / share_done - 1), 1e9)));
    const std::string figures = formatted("{:3.0f}%, {}:{:02} left", 100 * share_done, left / 60, left % 60);
    if (terminal) {
        const std::string filled(static_cast<size_t>(30 * share_done), '#');
        std::print(stderr, "\r{:<9} [{:.<30}] {}\033[K", stage, filled, figures);
        drawn_ = true;
    } else {
        std::println(stderr, "{} {}", stage, figures);
    }
}

}  // namespace candela::cli
