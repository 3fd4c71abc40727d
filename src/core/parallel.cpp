#include "core/parallel.h"

#include <algorithm>

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace candela {

void spread_over_threads(std::size_t count, const std::function<void(std::size_t)>& work) {
    tbb::parallel_for(std::size_t{0}, count, work, tbb::simple_partitioner{});
}

void with_threads(unsigned threads, const std::function<void()>& work) {
    const int available = tbb::info::default_concurrency();
    tbb::task_arena(threads == 0 ? available : std::min(static_cast<int>(threads), available)).execute(work);
}

unsigned thread_count() { return static_cast<unsigned>(tbb::this_task_arena::max_concurrency()); }

unsigned thread_index() { return static_cast<unsigned>(std::max(0, tbb::this_task_arena::current_thread_index())); }

}  // namespace candela
