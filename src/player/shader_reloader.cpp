#include "player/shader_reloader.h"

#include <algorithm>
#include <array>
#include <cstring>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/text.h"

namespace candela::player {

namespace fs = std::filesystem;

ShaderReloader::ShaderReloader(fs::path folder) : folder_(std::move(folder)) {
    std::vector<fs::path> files;
    for (const char* part : {"gpu", "render", "shading"}) {
        if (!fs::is_directory(folder_ / part)) fail_usage("--shaders: {} has no folder {}", folder_.string(), part);
        for (const fs::path& file : fs::recursive_directory_iterator(folder_ / part)) {
            const fs::path kind = file.extension();
            const bool shader =
                std::ranges::contains(std::array{".comp", ".vert", ".frag", ".rgen", ".rchit", ".rahit"}, kind);
            if (shader || kind == ".glsl" || kind == ".h") files.push_back(file);
            if (shader && file.parent_path().filename() != "window") texts_[file] = {};
        }
    }
    watch_.watch(files, fs::file_time_type::clock::now());
    note_texts();
}

// Gives what it wrote, which on failure is its complaint.
std::string ShaderReloader::run_compiler(const fs::path& shader, const char* flag) const {
    const std::vector<const char*> words{CANDELA_GLSLC, "-I", folder_.c_str(), flag, shader.c_str(),
                                         "-o",          "-",  nullptr};
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) fail("can't run the shader compiler");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) posix_spawn_file_actions_adddup2(&actions, ends[1], stream);
    pid_t child = 0;
    int status = posix_spawn(&child, words[0], &actions, nullptr, const_cast<char* const*>(words.data()), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    std::string written;
    std::array<char, 16384> part{};
    for (ssize_t count = 0; (count = read(ends[0], part.data(), part.size())) > 0;) written.append(part.data(), count);
    close(ends[0]);
    if (status != 0) fail("can't run {}", words[0]);
    waitpid(child, &status, 0);
    if (status != 0) fail("{}", trim(written.substr(0, written.find('\n'))));
    return written;
}

void ShaderReloader::note_texts() {
    for (auto& entry : texts_)
        entry.second = guarded([&] { return Digest().add_all(run_compiler(entry.first, "-E")); }).value_or(Digest{});
}

ShaderCode ShaderReloader::compile_changed() {
    std::map<fs::path, Digest> texts = texts_;
    ShaderCode code;
    for (auto& [shader, text] : texts) {
        const Digest now = Digest().add_all(run_compiler(shader, "-E"));
        if (std::exchange(text, now) == now) continue;
        const std::string bytes = run_compiler(shader, "-O");
        std::vector<uint32_t>& words = code[shader.filename()];
        words.resize(bytes.size() / sizeof(uint32_t));
        std::memcpy(words.data(), bytes.data(), words.size() * sizeof(uint32_t));
    }
    texts_ = texts;
    return code;
}

std::optional<Result<ShaderCode>> ShaderReloader::poll() {
    if (!job_.valid() && watch_.has_changed())
        job_ = std::async(std::launch::async, [this] { return guarded([&] { return compile_changed(); }); });
    if (!job_.valid() || job_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return std::nullopt;
    return job_.get();
}

}  // namespace candela::player
