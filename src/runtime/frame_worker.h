#pragma once

#include <future>
#include <mutex>

#include "core/stopwatch.h"
#include "engine/live_view.h"

namespace candela {

// Draws a LiveView's frames on another thread, one at a time, so that a slow one never holds up the window.
class FrameWorker {
public:
    struct Job {
        LiveView::Request request;
        std::optional<vec2> question;  // A place in the last frame whose depth is wanted.
        ShaderCode shaders;
        std::function<void(const LentPicture&, const Monitor&)> retouch;  // It runs on the other thread.
    };

    struct Done {
        Job job;
        Result<LiveView::Frame> frame;
        double depth = 0;
        LentPicture picture;    // Where there is no presenter.
        double picture_ms = 0;  // Spent fetching and retouching that.
    };

    // `wake` is called on the other thread as each job ends.
    FrameWorker(
        Presenter* presenter, const DeviceChoice& choice, std::function<void()> wake = [] {})
        : view_(presenter, choice), presents_(presenter != nullptr), wake_(std::move(wake)) {}
    FrameWorker(const FrameWorker&) = delete;
    FrameWorker& operator=(const FrameWorker&) = delete;
    ~FrameWorker() { stop_ = true; }

    [[nodiscard]] bool is_busy() const { return running_.valid(); }
    void start(Job job);
    void stop() { stop_ = true; }
    // Whether collect() would hardly wait.
    [[nodiscard]] bool is_ending() const { return is_busy() && ending_; }

    // Waits a moment for the job. A frame that is finished goes to the presenter.
    std::optional<Done> collect();

    // What a job that is taking long is doing, and the share of that which is done or else -1.
    [[nodiscard]] std::optional<std::pair<std::string, double>> progress() const;

private:
    void run();

    LiveView view_;
    bool presents_;
    std::function<void()> wake_;
    std::atomic<bool> stop_ = false;
    std::atomic<bool> ending_ = false;
    Stopwatch since_start_;
    Done done_;
    mutable std::mutex mutex_;
    std::optional<std::pair<std::string, double>> progress_;
    std::future<void> running_;
};

}  // namespace candela
