#pragma once

#include <cstddef>
#include <functional>

namespace candela {

// Calls work(index) for each index below `count`, in any order. The first exception is passed on.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

// Calls work(first, end) for runs of `grain` indices. The runs don't depend on the number of threads.
void parallel_runs(std::size_t count, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& work);

// Runs `work` with at most `threads` threads for whatever it does in parallel. 0 is every core the process may use.
void with_threads(unsigned threads, const std::function<void()>& work);

// How many threads parallel work has here, and which of them this is.
unsigned thread_count();
unsigned thread_index();

}  // namespace candela
