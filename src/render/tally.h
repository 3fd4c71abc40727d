#pragma once

#include <mutex>

#include "render/renderer.h"

namespace candela {

// Reports the progress of work that threads share, and which has no result until all of it is done.
class Tally {
public:
    Tally(const Monitor& monitor, std::string_view stage, size_t total)
        : monitor_(monitor), stage_(stage), total_(total) {}

    // It throws once the monitor asks to stop.
    void add(size_t done) {
        if (monitor_.stopped()) fail_stopped();
        const std::scoped_lock lock(mutex_);
        done_ += done;
        if (monitor_.report) monitor_.report(stage_, static_cast<double>(done_) / static_cast<double>(total_));
    }

private:
    const Monitor& monitor_;
    std::string_view stage_;
    size_t total_;
    size_t done_ = 0;
    std::mutex mutex_;
};

}  // namespace candela
