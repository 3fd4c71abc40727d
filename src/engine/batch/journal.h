#pragma once

#include <istream>
#include <map>

#include "core/digest.h"
#include "scene/model.h"

namespace candela {

// A record of the files that were made from one model, so that a rerun can skip them. It is a line of JSON that says
// what they were made from, and then a line for each as it is finished. A record that can't be read is an empty one.
class Journal {
public:
    // `recipe` stands for all that decides the pictures but the model's files.
    Journal(std::filesystem::path path, const Digest& recipe) : path_(std::move(path)), recipe_(recipe.text()) {}

    // Takes in what an earlier run left. A line that was cut short ends the record there, and parse() then throws.
    void read(const std::filesystem::path& model, std::span<const std::filesystem::path> asset_roots);
    void parse(std::istream& file, const std::filesystem::path& model,
               std::span<const std::filesystem::path> asset_roots);

    // Whether every file is there as it was written, from sources that have not changed.
    [[nodiscard]] bool is_finished() const { return expected_ && done_.size() == *expected_; }
    [[nodiscard]] bool has(const std::filesystem::path& output) const { return done_.contains(output); }
    [[nodiscard]] size_t count() const { return done_.size(); }
    [[nodiscard]] const Warnings& warnings() const { return warnings_; }

    // It keeps what is up to date. `loaded_at` is when the model began to be read.
    void begin(const Provenance& model, size_t outputs, std::filesystem::file_time_type loaded_at);
    void add(const std::filesystem::path& output);

private:
    std::filesystem::path path_;
    std::string recipe_;
    std::optional<size_t> expected_;
    std::map<std::filesystem::path, std::string> done_;  // Each with its line.
    Warnings warnings_;
};

// It changes when the file does.
std::string stamp_of(const std::filesystem::path& path);

}  // namespace candela
