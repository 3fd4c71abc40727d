#pragma once

#include <future>
#include <list>
#include <mutex>

#include "render/renderer.h"

namespace candela {

// Work on other threads, whose results are taken on the thread that started it.
class Tasks {
public:
    struct Status {
        uint64_t id;
        std::string label;
        double share;  // That is done, or below 0 where that is not known.
    };

    // `wake` is called on any thread when finish() has something to do.
    explicit Tasks(std::function<void()> wake) : wake_(std::move(wake)) {}
    Tasks(const Tasks&) = delete;
    Tasks& operator=(const Tasks&) = delete;
    ~Tasks();

    // `work` takes a Monitor, and `done` a Result of what that gives. A task with no label is not listed.
    template <class Work, class Done>
    uint64_t start(std::string label, Work work, Done done) {
        using Outcome = Result<std::invoke_result_t<const Work&, const Monitor&>>;
        const auto outcome = std::make_shared<std::optional<Outcome>>();
        return add(
            std::move(label),
            [outcome, work = std::move(work)](const Monitor& monitor) {
                *outcome = guarded([&] { return work(monitor); });
            },
            [outcome, done = std::move(done)](bool cancelled) {
                done(cancelled ? Outcome(std::unexpect, "cancelled", Error::Kind::cancelled)
                               : std::move(outcome->value()));
            });
    }

    // Its `done` hears of that at once, though its thread may take a while to stop.
    void cancel(uint64_t id);

    // Calls `done` for each that has ended.
    void finish();

    [[nodiscard]] std::vector<Status> running() const;
    [[nodiscard]] bool is_idle() const { return tasks_.empty(); }

private:
    struct Task {
        uint64_t id;
        std::string label;
        std::function<void(bool cancelled)> done;
        std::atomic<double> share = -1;
        std::atomic<bool> stop = false;
        std::atomic<bool> ended = false;
        std::future<void> thread;
    };

    uint64_t add(std::string label, std::function<void(const Monitor&)> work, std::function<void(bool)> done);

    std::function<void()> wake_;
    std::list<Task> tasks_;
    uint64_t last_id_ = 0;
};

}  // namespace candela
