#include "runtime/frame_worker.h"

#include "core/parallel.h"

namespace candela {
namespace {

// A frame that comes within this is shown with the input that asked for it.
constexpr std::chrono::milliseconds patience(25);

}  // namespace

void FrameWorker::start(Job job) {
    since_start_ = {};
    progress_.reset();
    stop_ = ending_ = false;
    done_ = {std::move(job)};
    running_ = std::async(std::launch::async, &FrameWorker::run, this);
}

void FrameWorker::run() {
    const auto report = [this](std::string_view stage, double share_done) {
        const std::scoped_lock lock(mutex_);
        progress_ =
            share_done < 1 ? std::pair(formatted("Preparing {}", stage), share_done) : std::pair("Drawing", -1.0);
    };
    Done& done = done_;
    done.frame = guarded([&] {
        LiveView::Frame frame;
        with_threads(done.job.request.settings.threads.value_or(0), [&] {
            if (!done.job.shaders.empty()) view_.replace_shaders(done.job.shaders);
            if (done.job.question) done.depth = view_.depth_at(*done.job.question);
            frame = view_.draw(done.job.request, {report, &stop_});
            if (presents_) return;
            const Stopwatch clock;
            done.picture = view_.take_picture();
            if (done.job.retouch) done.job.retouch(done.picture, {report, &stop_});
            done.picture_ms = clock.milliseconds();
        });
        return frame;
    });
    ending_ = true;
    wake_();
}

std::optional<FrameWorker::Done> FrameWorker::collect() {
    if (!running_.valid() || running_.wait_for(patience) != std::future_status::ready) return std::nullopt;
    running_.get();
    if (done_.frame && presents_) view_.hand_over();
    return std::move(done_);
}

std::optional<std::pair<std::string, double>> FrameWorker::progress() const {
    const std::scoped_lock lock(mutex_);
    return is_busy() && since_start_.seconds() > 0.2 ? progress_ : std::nullopt;
}

}  // namespace candela
