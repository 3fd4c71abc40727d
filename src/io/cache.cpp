#include "io/cache.h"

#include <algorithm>

#include "core/digest.h"
#include "io/file.h"

namespace candela {
namespace {

namespace fs = std::filesystem;

constexpr uintmax_t most_bytes = uintmax_t{512} << 20;
constexpr std::string_view extension = ".cached";

fs::path entry_path(const std::string& name) {
    const fs::path folder = user_folder("XDG_CACHE_HOME", ".cache");
    if (folder.empty()) fail("there is no cache folder");
    return (folder / name).concat(extension);
}

std::string checksum(std::string_view content) { return Digest().add_all(content).text(); }

void trim_folder(const fs::path& folder) {
    std::vector<std::pair<fs::file_time_type, fs::path>> entries;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (entry.path().extension() == extension) entries.emplace_back(entry.last_write_time(), entry.path());
    }
    std::ranges::sort(entries, std::greater{});
    uintmax_t total = 0;
    for (const auto& [used, path] : entries) {
        total += fs::file_size(path);
        if (total > most_bytes) fs::remove(path);
    }
}

}  // namespace

std::string read_cached(const std::string& name) {
    const auto read = [&] {
        const fs::path path = entry_path(name);
        const MappedFile file(path);
        const std::string_view whole = as_text(file.bytes());
        const std::string_view content = whole.substr(checksum({}).size());
        if (!whole.starts_with(checksum(content))) return std::string();
        std::error_code read_only;
        fs::last_write_time(path, fs::file_time_type::clock::now(), read_only);
        return std::string(content);
    };
    return guarded(read).value_or("");
}

void write_cached(const std::string& name, std::string_view content) {
    std::ignore = guarded([&] {
        const fs::path path = entry_path(name);
        value_or_fail(write_file(path, as_bytes(checksum(content).append(content))));
        trim_folder(path.parent_path());
    });
}

}  // namespace candela
