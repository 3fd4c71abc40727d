#pragma once

#include <future>

#include "core/error.h"
#include "gpu/gpu_info.h"
#include "runtime/file_watch.h"

namespace candela::player {

// Compiles the passes' shaders again, in the background, when one of them or anything that they include is saved.
class ShaderReloader {
public:
    // `folder` is laid out as Candela's src/ is.
    explicit ShaderReloader(std::filesystem::path folder);

    // The shaders that have changed, or the compiler's complaint.
    std::optional<Result<ShaderCode>> poll();

private:
    [[nodiscard]] std::string run_compiler(const std::filesystem::path& shader, const char* flag) const;
    void note_texts();
    ShaderCode compile_changed();

    std::filesystem::path folder_;
    std::map<std::filesystem::path, Digest> texts_;  // Of each shader, with its includes, when it last compiled.
    FileWatch watch_;
    std::future<Result<ShaderCode>> job_;
};

}  // namespace candela::player
