#include "runtime/file_watch.h"

#include <utility>

namespace candela {

namespace fs = std::filesystem;

Digest stamp_of(std::span<const fs::path> files, fs::file_time_type since) {
    Digest digest;
    for (const fs::path& file : files) {
        std::error_code missing;
        const fs::file_time_type saved = fs::last_write_time(file, missing);
        if (saved > since && saved <= fs::file_time_type::clock::now()) return {};
        digest.add(saved, fs::file_size(file, missing));
    }
    return digest;
}

void FileWatch::watch(std::vector<fs::path> files, fs::file_time_type since) {
    files_ = std::move(files);
    last_seen_ = stamp_of(files_);
    known_ = stamp_of(files_, since);
}

bool FileWatch::has_changed() {
    if (since_look_.seconds() < 0.2) return false;
    since_look_ = {};
    const Digest seen = stamp_of(files_);
    return std::exchange(last_seen_, seen) == seen && std::exchange(known_, seen) != seen;
}

}  // namespace candela
