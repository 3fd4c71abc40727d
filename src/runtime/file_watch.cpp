#include "runtime/file_watch.h"

#include <utility>

namespace candela {

namespace fs = std::filesystem;

Digest FileWatch::look(fs::file_time_type* latest) const {
    Digest digest;
    for (const fs::path& file : files_) {
        std::error_code missing;
        const fs::file_time_type saved = fs::last_write_time(file, missing);
        digest.add(saved, fs::file_size(file, missing));
        if (latest != nullptr && saved <= fs::file_time_type::clock::now()) *latest = std::max(*latest, saved);
    }
    return digest;
}

void FileWatch::watch(std::vector<fs::path> files, fs::file_time_type since) {
    files_ = std::move(files);
    fs::file_time_type latest = since;
    known_ = last_seen_ = look(&latest);
    if (latest > since) known_ = {};
}

bool FileWatch::has_changed() {
    if (since_look_.seconds() < 0.2) return false;
    since_look_ = {};
    const Digest seen = look();
    return std::exchange(last_seen_, seen) == seen && std::exchange(known_, seen) != seen;
}

}  // namespace candela
