#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>

namespace candela {

void spread_over_threads(std::size_t count, const std::function<void(std::size_t)>& work);

// Calls work(index) for each index below `count`, in any order. The first exception is passed on.
template <class Work>
void parallel_for(std::size_t count, const Work& work) {
    // A function that holds only a reference needs no memory of its own.
    spread_over_threads(count, std::cref(work));
}

// Calls work(first, end) for runs of `grain` indices. The runs don't depend on the number of threads.
template <class Work>
void parallel_runs(std::size_t count, std::size_t grain, const Work& work) {
    parallel_for((count + grain - 1) / grain,
                 [&](std::size_t run) { work(run * grain, std::min(count, (run + 1) * grain)); });
}

// Runs `work` with at most `threads` threads for whatever it does in parallel. 0 is every core the process may use.
void with_threads(unsigned threads, const std::function<void()>& work);

// How many threads parallel work has here, and which of them this is.
unsigned thread_count();
unsigned thread_index();

}  // namespace candela
