#include "cli/slurm.h"

#include <print>

#include <unistd.h>

#include "core/text.h"
#include "io/file.h"

namespace candela::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* task_variable = "CANDELA_SLURM_TASK";

// Within single quotes, a shell gives a meaning to nothing but the next one.
std::string shell_words(std::span<const std::string> words) {
    std::string line;
    for (const std::string& word : words) {
        line += line.empty() ? "'" : " '";
        for (const char c : word) line += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
        line += "'";
    }
    return line;
}

std::string candela_line(std::vector<std::string> words) {
    words.insert(words.begin(), fs::read_symlink("/proc/self/exe"));
    return shell_words(words);
}

// Gives the job's id. Slurm keeps its own copy of the script, which only passes through `folder`.
std::string sbatch(std::vector<std::string> options, const std::string& lines, const fs::path& folder,
                   const Arguments& arguments) {
    const fs::path script = fs::absolute(folder / formatted("job-{}.sh", getpid()));
    value_or_fail(write_file(script, as_bytes("#!/bin/sh\nset -e\n" + lines + "\n")));
    options.insert(options.begin(), {"sbatch", "--parsable", "--requeue", "--open-mode=append"});
    if (const std::optional<uint32_t> threads = arguments.settings.threads)
        options.push_back(formatted("--cpus-per-task={}", *threads));
    options.append_range(arguments.sbatch);
    options.push_back(script);

    std::array<char, 256> answer{};
    FILE* pipe = popen(shell_words(options).c_str(), "r");  // NOLINT(bugprone-command-processor): each word is quoted.
    const bool answered = pipe != nullptr && std::fgets(answer.data(), answer.size(), pipe) != nullptr;
    const bool taken = pipe != nullptr && pclose(pipe) == 0 && answered;
    fs::remove(script);
    if (!taken) fail("--slurm: sbatch did not take the job");
    const std::string_view id = answer.data();
    return std::string(id.substr(0, id.find_first_of(";\n")));
}

std::string submit_array(const Arguments& arguments, const fs::path& folder) {
    const uint32_t count = arguments.slurm.value_or(1);
    std::string job =
        sbatch({"--job-name=candela", formatted("--array=1-{}", count)},
               formatted("export {}=\"$SLURM_ARRAY_TASK_ID\"\nexec {}", task_variable, candela_line(arguments.words)),
               folder, arguments);
    std::println("job {}: {} shards", job, count);
    return job;
}

}  // namespace

std::optional<Shard> shard_of_task(uint32_t count) {
    const char* task = std::getenv(task_variable);  // NOLINT(concurrency-mt-unsafe): nothing sets any.
    if (task == nullptr) return std::nullopt;
    return Shard{value_or_fail(guarded([&] { return TextForm<uint32_t>::parse(task, {1, static_cast<double>(count)}); },
                                       task_variable)),
                 count};
}

fs::path part_path(const fs::path& picture, size_t shard) {
    return fs::path(picture.string() + ".parts") / formatted("{}.exr", shard);
}

void submit_batch(const Arguments& arguments, const fs::path& folder) { submit_array(arguments, folder / ".candela"); }

void submit_picture(const Arguments& arguments, const fs::path& picture) {
    const fs::path whole = fs::absolute(picture);
    const fs::path folder = part_path(whole, 1).parent_path();
    const std::string tasks = submit_array(arguments, folder);
    std::vector<std::string> parts;
    for (size_t shard = 1; shard <= arguments.slurm; ++shard) parts.push_back(part_path(whole, shard));
    std::vector<std::string> words{"merge", "-o", whole};
    words.append_range(parts);
    // It runs after a task has failed too, and then says which part is missing.
    const std::string job = sbatch({"--job-name=candela-merge", "--dependency=afterany:" + tasks},
                                   formatted("{}\nrm {}\nrmdir --ignore-fail-on-non-empty {}", candela_line(words),
                                             shell_words(parts), shell_words(std::array{folder.string()})),
                                   folder, arguments);
    std::println("job {}: the merge into {}", job, printable(picture.string()));
}

}  // namespace candela::cli
