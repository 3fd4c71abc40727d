#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "engine/batch/batch.h"
#include "engine/benchmark.h"
#include "engine/open_model.h"
#include "player/play/play.h"

namespace candela::cli {

struct Arguments {
    enum class Command : uint8_t {
        print,
        render,
        merge,
        view,
        play,
        package,
        tidy,
        benchmark,
        info,
        doctor,
        settings,
        reference
    };

    Command command = Command::print;
    std::vector<std::string> words;  // As they were given, after the program's name.
    std::string text;                // The help or the version to print, or the page of the reference.
    ModelRequest model;
    std::filesystem::path output;
    std::vector<std::filesystem::path> inputs;  // Of `render`, in place of the model's path, or of `merge`.
    std::filesystem::path list;
    Series series;
    std::string transforms;
    Shard shard;
    std::optional<uint32_t> slurm;  // Tasks.
    std::vector<std::string> sbatch;
    bool overwrite = false;
    std::filesystem::path shaders;
    Settings settings;
    BenchmarkPlan plan;
    player::PlayOptions play;
    bool json = false;
    bool quiet = false;
    bool timings = false;
};

// `words` begins with the program's name.
Result<Arguments> parse_arguments(std::span<const char* const> words);

}  // namespace candela::cli
