#include "io/asset_finder.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <climits>
#include <deque>
#include <ranges>
#include <set>

#include "core/text.h"
#include "io/file.h"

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

bool is_name_for_textures(const fs::path& name) {
    constexpr std::array<std::string_view, 6> names{"textures", "texture", "tex", "maps", "images", "materials"};
    return std::ranges::contains(names, lower_case(name.string()));
}

// The folders in `parent` that have a name people keep textures under. A link is not such a folder.
std::vector<fs::path> texture_folders(const fs::path& parent) {
    std::vector<fs::path> folders = entries_of(parent);
    std::erase_if(folders, [](const fs::path& entry) {
        std::error_code error;
        return !is_name_for_textures(entry.filename()) || !fs::is_directory(fs::symlink_status(entry, error));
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

// As a program on Windows may have meant it, where each byte is a letter.
std::string from_latin_1(std::string_view text) {
    std::string result;
    for (const unsigned char byte : text) {
        if (byte >= 0x80) result += static_cast<char>(0xc0 | byte >> 6);
        result += static_cast<char>(byte >= 0x80 ? byte & 0xbf : byte);
    }
    return result;
}

// It can't lead anywhere from the model's folder.
bool is_from_elsewhere(const fs::path& spelling) {
    const std::string first = spelling.empty() ? "" : spelling.begin()->string();
    return spelling.is_absolute() || first == ".." || first.ends_with(':');
}

}  // namespace

AssetFinder::AssetFinder(const fs::path& model, std::span<const fs::path> further_roots)
    : folder_(fs::canonical(fs::absolute(model).parent_path())), roots_{folder_} {
    for (const fs::path& root : further_roots) {
        std::error_code error;
        roots_.push_back(fs::canonical(root, error));
        if (error) fail("the asset root {}: {}", root.string(), error.message());
    }
}

// It is put off, since to list a folder for each of its models would make a large batch take quadratic time.
const std::vector<fs::path>& AssetFinder::likely_folders() const {
    if (likely_.empty()) {
        likely_ = roots_;
        likely_.insert_range(likely_.begin() + 1, texture_folders(folder_.parent_path()));
        likely_.append_range(texture_folders(folder_));
    }
    return likely_;
}

// Takes a name in another spelling where the exact one is missing.
fs::path AssetFinder::follow(fs::path start, const fs::path& rest) const {
    for (const fs::path& name : rest) {
        std::error_code error;
        if (fs::exists(start / name, error)) {
            start /= name;
            continue;
        }
        const auto [listing, added] = listings_.try_emplace(start);
        if (added) {
            for (const fs::path& entry : entries_of(start))
                listing->second.emplace(folded(entry.filename().string()), entry);
        }
        const auto match = listing->second.find(folded(name.string()));
        if (match == listing->second.end()) return {};
        start = match->second;
    }
    return start;
}

// The search is short, since a model may lie in a folder with all that its owner has.
std::vector<fs::path> AssetFinder::all_named(const fs::path& name) const {
    constexpr size_t most_entries = 20'000;
    if (!all_files_) {
        all_files_.emplace();
        std::deque<fs::path> folders(std::from_range, likely_folders());
        for (; !folders.empty() && all_files_->size() < most_entries; folders.pop_front()) {
            for (const fs::path& entry : entries_of(folders.front())) {
                std::error_code error;
                if (fs::is_directory(fs::symlink_status(entry, error))) folders.push_back(entry);
                all_files_->emplace(folded(entry.filename().string()), entry);
            }
        }
    }
    std::set<fs::path> paths;
    for (auto [entry, end] = all_files_->equal_range(folded(name.string())); entry != end; ++entry) {
        if (const std::optional<fs::path> path = admit(entry->second, {})) paths.insert(*path);
    }
    return {paths.begin(), paths.end()};
}

std::optional<fs::path> AssetFinder::admit(const fs::path& start, const fs::path& rest) const {
    std::error_code error;
    fs::path real = fs::canonical(follow(start, rest), error);
    if (error || !fs::is_regular_file(real, error)) return std::nullopt;
    const fs::path from_parent = real.lexically_relative(folder_.parent_path());
    const bool in_sibling = from_parent.has_parent_path() && is_name_for_textures(*from_parent.begin());
    const auto holds = [&](const fs::path& root) { return lies_within(real, root); };
    return in_sibling || std::ranges::any_of(roots_, holds) ? std::optional(std::move(real)) : std::nullopt;
}

Result<fs::path> AssetFinder::find(std::string_view reference, const fs::path& from) const {
    const std::scoped_lock lock(mutex_);
    Result<fs::path> path = search(reference, from);
    if (path) found_.push_back(*path);
    if (!path) unfound_.emplace_back(reference, from);
    return path;
}

Result<fs::path> AssetFinder::search(std::string_view reference, const fs::path& from) const {
    const auto refuse = [&](std::string_view cause) {
        return std::unexpected(Error{formatted("'{}' {}", reference, cause)});
    };
    const std::string_view local = reference.starts_with("file://") ? reference.substr(7) : reference;
    if (local.contains("://")) return refuse("is a URL, and URLs are never fetched; save the file beside the model");

    if (local.size() > PATH_MAX)
        return std::unexpected(Error{formatted("'{}...' is too long for a path", local.substr(0, 40))});

    std::vector<fs::path> spellings;
    for (std::string text : {without_escapes(local), std::string(local), from_latin_1(local)}) {
        std::ranges::replace(text, '\\', '/');
        if (!text.contains('\0') && !std::ranges::contains(spellings, fs::path(text))) spellings.emplace_back(text);
    }
    for (const fs::path& spelling : spellings) {
        if (auto found = admit(from.empty() ? folder_ : from, spelling.lexically_normal())) return *found;
    }

    // The path is from another machine or another layout: try ever shorter ends of it in each folder.

    for (const fs::path& spelling : spellings) {
        constexpr size_t deepest = 8;
        std::vector<fs::path> ends;
        for (auto part = spelling.end(); part != spelling.begin() && ends.size() < deepest;) {
            --part;
            if (*part == ".." || part->is_absolute()) break;
            ends.push_back(ends.empty() ? *part : *part / ends.back());
        }
        for (; !ends.empty(); ends.pop_back()) {
            for (const fs::path& folder : likely_folders()) {
                if (auto found = admit(folder, ends.back())) return *found;
            }
        }
    }
    for (const fs::path& spelling : spellings | std::views::filter(is_from_elsewhere)) {
        const std::vector<fs::path> paths = all_named(spelling.filename());
        if (paths.size() == 1) return paths[0];
        if (paths.size() > 1)
            return refuse(
                formatted("may be {} or {}; put the right one beside the model", paths[0].string(), paths[1].string()));
    }
    return refuse("was not found in the folders that the model may read; --asset-root adds one");
}

}  // namespace candela
