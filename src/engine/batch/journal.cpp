#include "engine/batch/journal.h"

#include <fstream>

#include <nlohmann/json.hpp>

#include "io/asset_finder.h"
#include "io/file.h"

namespace candela {
namespace {

// A name that is not UTF-8 comes back changed, so its pictures are made again.
std::string journal_line(const nlohmann::json& value) {
    return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

}  // namespace

std::string stamp_of(const std::filesystem::path& path) {
    std::error_code error;
    return formatted("{} {}", std::filesystem::file_size(path, error),
                     std::filesystem::last_write_time(path, error).time_since_epoch().count());
}

void Journal::read(const std::filesystem::path& model, std::span<const std::filesystem::path> asset_roots) {
    std::ifstream file(path_);
    std::ignore = guarded([&] { parse(file, model, asset_roots); });
}

void Journal::parse(std::istream& file, const std::filesystem::path& model,
                    std::span<const std::filesystem::path> asset_roots) {
    std::string line;
    if (!std::getline(file, line)) return;
    const nlohmann::json head = nlohmann::json::parse(line);
    if (head.at("recipe").get<std::string>() != recipe_) return;
    for (const auto& source : head.at("sources").items()) {
        if (stamp_of(source.key()) != source.value().get<std::string>()) return;
    }
    if (const nlohmann::json& unfound = head.at("unfound"); !unfound.empty()) {
        const AssetFinder finder(model, asset_roots);
        if (std::ranges::any_of(unfound, [&](const nlohmann::json& pair) {
                return finder.find(pair.at(0).get<std::string>(), pair.at(1).get<std::string>()).has_value();
            }))
            return;
    }
    if (!head.at("outputs").is_number_unsigned()) return;
    warnings_ = head.at("warnings").get<Warnings>();
    expected_ = head.at("outputs").get<size_t>();
    while (std::getline(file, line)) {
        const auto [output, stamp] = nlohmann::json::parse(line).get<std::pair<std::string, std::string>>();
        if (stamp_of(output) == stamp) done_[output] = line + "\n";
    }
}

void Journal::begin(const Provenance& model, size_t outputs, std::filesystem::file_time_type loaded_at) {
    nlohmann::json head{
        {"recipe", recipe_}, {"outputs", outputs}, {"warnings", model.warnings}, {"unfound", model.unfound}};
    const auto now = std::filesystem::file_time_type::clock::now();
    for (const std::filesystem::path& source : model.sources) {
        // A file that was saved while it was being read must not pass for the one that was read.
        std::error_code error;
        const auto saved = std::filesystem::last_write_time(source, error);
        head["sources"][source.string()] = saved > loaded_at && saved <= now ? "" : stamp_of(source);
    }
    std::string text = journal_line(head);
    for (const std::string& line : done_ | std::views::values) text += line;
    value_or_fail(write_file(path_, as_bytes(text)));
}

void Journal::add(const std::filesystem::path& output) {
    const std::string& line = done_[output] = journal_line(nlohmann::json::array({output.string(), stamp_of(output)}));
    std::ofstream(path_, std::ios::app) << line;
}

}  // namespace candela
