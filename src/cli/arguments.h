#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "engine/batch/batch.h"
#include "engine/benchmark.h"
#include "engine/open_model.h"
#include "scene/settings.h"

namespace candela::cli {

struct Arguments {
    enum class Command : uint8_t { print, render, view, benchmark, info, doctor, settings };

    Command command = Command::print;
    std::string text;  // The help or the version, to print.
    ModelRequest model;
    std::filesystem::path output;
    std::vector<std::filesystem::path> inputs;  // Of `render`, in place of the model's path.
    std::filesystem::path list;
    Series series;
    std::string transforms;
    Shard shard;
    bool overwrite = false;
    std::filesystem::path shaders;
    Settings settings;
    BenchmarkPlan plan;
    bool json = false;
    bool quiet = false;
    bool timings = false;
};

// `words` begins with the program's name.
Result<Arguments> parse_arguments(std::span<const char* const> words);

}  // namespace candela::cli
