#pragma once

#include <filesystem>
#include <span>
#include <string>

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
