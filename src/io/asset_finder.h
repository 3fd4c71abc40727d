#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.h"

namespace candela {

// Finds the files that a model refers to, in the folders that it may read and nowhere else: its own and those
// below, a sibling folder with a name such as `textures`, and the further roots given.
class AssetFinder {
public:
    AssetFinder(const std::filesystem::path& model, std::span<const std::filesystem::path> further_roots);

    // Allows for backslashes, other letter case, other forms of accents, percent escapes and paths from another
    // machine. A relative reference starts at `from`, or else at the model's folder.
    [[nodiscard]] Result<std::filesystem::path> find(std::string_view reference,
                                                     const std::filesystem::path& from = {}) const;

    // All that find() has given.
    [[nodiscard]] const std::vector<std::filesystem::path>& found() const { return found_; }

    // Each reference that it could not find, with its `from`.
    [[nodiscard]] const std::vector<std::pair<std::string, std::filesystem::path>>& unfound() const { return unfound_; }

private:
    [[nodiscard]] Result<std::filesystem::path> search(std::string_view reference,
                                                       const std::filesystem::path& from) const;
    [[nodiscard]] std::optional<std::filesystem::path> admit(const std::filesystem::path& start,
                                                             const std::filesystem::path& rest) const;

    [[nodiscard]] const std::vector<std::filesystem::path>& likely_folders() const;
    [[nodiscard]] std::filesystem::path follow(std::filesystem::path start, const std::filesystem::path& rest) const;
    [[nodiscard]] std::vector<std::filesystem::path> all_named(const std::filesystem::path& name) const;

    // Paths by their folded file name.
    using Listing = std::multimap<std::string, std::filesystem::path>;

    std::filesystem::path folder_;
    std::vector<std::filesystem::path> roots_;
    mutable std::vector<std::filesystem::path>
        likely_;  // Those, and the folders of textures beside and in the model's.
    mutable std::mutex mutex_;
    mutable std::vector<std::filesystem::path> found_;
    mutable std::vector<std::pair<std::string, std::filesystem::path>> unfound_;
    mutable std::map<std::filesystem::path, Listing> listings_;
    mutable std::optional<Listing> all_files_;
};

}  // namespace candela
