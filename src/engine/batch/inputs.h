#pragma once

// The models of a batch, and the names of their pictures. These functions throw Failure.

#include <filesystem>
#include <span>
#include <vector>

#include "engine/outputs.h"

namespace candela {

struct BatchItem {
    std::filesystem::path model;
    std::filesystem::path relative;  // From the folder that was given, with no extension.
};

// A folder stands for the models in it and below it, in the order of their names. A file that is missing stays, to fail
// in its turn.
std::vector<BatchItem> find_models(std::span<const std::filesystem::path> inputs);

// The paths in a text file, one to a line.
std::vector<std::filesystem::path> read_list(const std::filesystem::path& path);

// Number `index` of `count`, from 1.
struct Shard {
    size_t index = 1;
    size_t count = 1;
};

// Each shard gets about as many bytes of files. The same files are always shared in the same way.
std::vector<BatchItem> share_of(const std::vector<BatchItem>& items, Shard shard);

// A path with {name}, {path}, {frame}, {camera} and {channel} in it. {{ and }} are braces.
class OutputPattern {
public:
    OutputPattern() = default;
    explicit OutputPattern(std::string_view text);

    [[nodiscard]] bool empty() const { return parts_.empty(); }
    [[nodiscard]] bool has(std::string_view field) const;
    [[nodiscard]] bool names_many_pictures() const {
        return has("name") || has("path") || has("frame") || has("camera");
    }

    // The part before any field.
    [[nodiscard]] std::filesystem::path folder() const { return std::filesystem::path(parts_[0]).parent_path(); }

    [[nodiscard]] std::filesystem::path fill(const BatchItem& item, size_t frame = 0, std::string_view camera = "0000",
                                             Channels channels = {}) const;

    // Of one picture: a file for each channel if there is {channel}, and else one for all.
    [[nodiscard]] std::vector<OutputFile> files(Channels channels, const BatchItem& item, size_t frame = 0,
                                                std::string_view camera = "0000") const;

    // It fails where two of them would have the same output.
    void check_apart(std::span<const BatchItem> items) const;

private:
    std::vector<std::string> parts_;  // Text and the names of fields, in turn.
};

}  // namespace candela
