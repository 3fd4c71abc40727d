#pragma once

// A benchmark's summary.json: making it, reading it back, and showing it to a person.

#include <filesystem>

#include <nlohmann/json.hpp>

#include "engine/trace.h"

namespace candela {

nlohmann::ordered_json summarise(const std::vector<TimedFrame>& frames);

// From a file, or from the folder that holds it. It fails unless all that what_changed() reads is there.
nlohmann::ordered_json read_summary(const std::filesystem::path& path);

std::string as_table(const nlohmann::ordered_json& summary);
std::string what_changed(const nlohmann::ordered_json& earlier, const nlohmann::ordered_json& later);

}  // namespace candela
