#include "core/memory.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>

#include <sys/resource.h>
#include <unistd.h>

#include "core/error.h"

namespace candela {
namespace {

// A control group is also held to the limits of those above it.
std::size_t group_limit() {
    std::size_t least = SIZE_MAX;
    std::ifstream groups("/proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) {
        const bool unified = line.starts_with("0::");
        if (!unified && !line.contains(":memory:")) continue;
        const std::filesystem::path root = unified ? "/sys/fs/cgroup" : "/sys/fs/cgroup/memory";
        for (std::filesystem::path group = line.substr(line.find('/') + 1);; group = group.parent_path()) {
            std::size_t limit = 0;
            if (std::ifstream(root / group / (unified ? "memory.max" : "memory.limit_in_bytes")) >> limit)
                least = std::min(least, limit);
            if (!group.has_relative_path()) break;
        }
    }
    return least;
}

}  // namespace

std::size_t memory_size() {
    static const std::size_t machine =
        std::min(group_limit(), static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)));
    std::size_t least = machine;
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
        if (rlimit limit{}; getrlimit(resource, &limit) == 0) least = std::min<std::size_t>(least, limit.rlim_cur);
    }
    return least;
}

void check_memory(double bytes, std::string_view what) {
    if (bytes > static_cast<double>(memory_size())) {
        throw Failure({formatted("out of memory: {} would take {:.0f} MiB, and the limit here is {} MiB", what,
                                 bytes / (1 << 20), memory_size() >> 20),
                       Error::Kind::memory});
    }
}

}  // namespace candela
