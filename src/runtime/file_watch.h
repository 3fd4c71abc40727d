#pragma once

#include <filesystem>
#include <vector>

#include "core/digest.h"
#include "core/stopwatch.h"

namespace candela {

// Of when some files were saved, and their sizes. It matches nothing where any was saved after `since`, and so may have
// been read half written.
Digest stamp_of(std::span<const std::filesystem::path> files,
                std::filesystem::file_time_type since = std::filesystem::file_time_type::max());

// Notices when any of some files is saved, made or removed.
class FileWatch {
public:
    // What was saved after `since` counts as a change.
    void watch(std::vector<std::filesystem::path> files, std::filesystem::file_time_type since);

    // True once for each change, when the files have been left alone for a moment. It is cheap to call often.
    bool has_changed();

private:
    std::vector<std::filesystem::path> files_;
    Digest known_;
    Digest last_seen_;
    Stopwatch since_look_;
};

}  // namespace candela
