#pragma once

#include <future>
#include <mutex>

#include "core/stopwatch.h"
#include "engine/live_view.h"

namespace candela::player {

// Draws a LiveView's frames on another thread, one at a time, so that a slow one never holds up the window.
class FrameWorker {
public:
    struct Job {
        LiveView::Request request;
        std::optional<vec2> question;  // A place in the last frame whose depth is wanted.
        ShaderCode shaders;
    };

    struct Done {
        Job job;
        Result<LiveView::Frame> frame;
        double depth = 0;
    };

    FrameWorker(Presenter& presenter, const DeviceChoice& choice) : view_(presenter, choice) {}
    FrameWorker(const FrameWorker&) = delete;
    FrameWorker& operator=(const FrameWorker&) = delete;
    ~FrameWorker() { stop_ = true; }

    [[nodiscard]] bool is_busy() const { return running_.valid(); }
    void start(Job job);

    // Waits a moment for the job. A frame that is finished goes to the presenter.
    std::optional<Done> collect();

    // What a job that is taking long is doing, and the share of that which is done or else -1.
    [[nodiscard]] std::optional<std::pair<std::string, double>> progress() const;

private:
    Done run(Job job);

    LiveView view_;
    std::atomic<bool> stop_ = false;
    Stopwatch since_start_;
    mutable std::mutex mutex_;
    std::optional<std::pair<std::string, double>> progress_;
    std::future<Done> running_;
};

}  // namespace candela::player
