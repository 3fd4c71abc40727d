#include "io/asset_finder.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "core/text.h"

namespace candela {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> entries_of(const fs::path& folder) {
    std::vector<fs::path> entries;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::end(entry); entry.increment(error)) {
        entries.push_back(entry->path());
    }
    std::ranges::sort(entries);
    return entries;
}

// The folders in `parent` that have a name people keep textures under. A link is not such a folder.
std::vector<fs::path> texture_folders(const fs::path& parent) {
    constexpr std::array<std::string_view, 6> names{"textures", "texture", "tex", "maps", "images", "materials"};
    std::vector<fs::path> folders = entries_of(parent);
    std::erase_if(folders, [&](const fs::path& entry) {
        std::error_code error;
        return !std::ranges::contains(names, lower_case(entry.filename().string())) ||
               !fs::is_directory(fs::symlink_status(entry, error));
    });
    return folders;
}

std::string without_escapes(std::string_view text) {
    std::string result;
    for (size_t i = 0; i < text.size(); ++i) {
        unsigned code = 0;
        const char* digits = text.data() + i + 1;
        if (text[i] == '%' && i + 2 < text.size() && std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2) {
            result += static_cast<char>(code);
            i += 2;
        } else {
            result += text[i];
        }
    }
    return result;
}

// Follows `rest` from `start`, taking a name in another letter case where the exact one is missing.
fs::path follow(fs::path start, const fs::path& rest) {
    for (const fs::path& name : rest) {
        std::error_code error;
        if (fs::exists(start / name, error)) {
            start /= name;
            continue;
        }
        const std::vector<fs::path> entries = entries_of(start);
        const auto match = std::ranges::find(entries, lower_case(name.string()), [](const fs::path& entry) {
            return lower_case(entry.filename().string());
        });
        if (match == entries.end()) return {};
        start = *match;
    }
    return start;
}

}  // namespace

AssetFinder::AssetFinder(const fs::path& model, std::span<const fs::path> further_roots)
    : folder_(fs::canonical(fs::absolute(model).parent_path())), roots_{folder_} {
    roots_.append_range(texture_folders(folder_.parent_path()));
    for (const fs::path& root : further_roots) {
        std::error_code error;
        roots_.push_back(fs::canonical(root, error));
        if (error) fail("the asset root {}: {}", root.string(), error.message());
    }
}

std::optional<fs::path> AssetFinder::admit(const fs::path& start, const fs::path& rest) const {
    std::error_code error;
    fs::path real = fs::canonical(follow(start, rest), error);
    const auto holds = [&](const fs::path& root) { return std::ranges::mismatch(root, real).in1 == root.end(); };
    if (error || !std::ranges::any_of(roots_, holds) || !fs::is_regular_file(real, error)) return std::nullopt;
    return real;
}

Result<fs::path> AssetFinder::find(std::string_view reference, const fs::path& from) const {
    Result<fs::path> path = search(reference, from);
    const std::scoped_lock lock(mutex_);
    if (path) found_.push_back(*path);
    return path;
}

Result<fs::path> AssetFinder::search(std::string_view reference, const fs::path& from) const {
    const auto refuse = [&](std::string_view cause) {
        return std::unexpected(Error{formatted("'{}' {}", reference, cause)});
    };
    const std::string_view local = reference.starts_with("file://") ? reference.substr(7) : reference;
    if (local.contains("://")) return refuse("is a URL, and URLs are never fetched; save the file beside the model");

    std::vector<fs::path> spellings;
    for (std::string text : {without_escapes(local), std::string(local)}) {
        std::ranges::replace(text, '\\', '/');
        if (!text.contains('\0')) spellings.emplace_back(text);
    }
    for (const fs::path& spelling : spellings) {
        if (auto found = admit(from.empty() ? folder_ : from, spelling.lexically_normal())) return *found;
    }

    // The path is from another machine or another layout: try ever shorter ends of it in each folder.
    std::vector<fs::path> folders = roots_;
    folders.append_range(texture_folders(folder_));
    for (const fs::path& spelling : spellings) {
        constexpr size_t deepest = 8;
        std::vector<fs::path> ends;
        for (auto part = spelling.end(); part != spelling.begin() && ends.size() < deepest;) {
            --part;
            if (*part == ".." || part->is_absolute()) break;
            ends.push_back(ends.empty() ? *part : *part / ends.back());
        }
        for (; !ends.empty(); ends.pop_back()) {
            for (const fs::path& folder : folders) {
                if (auto found = admit(folder, ends.back())) return *found;
            }
        }
    }
    return refuse("was not found in the folders that the model may read; --asset-root adds one");
}

}  // namespace candela
