#pragma once

#include <future>

#include "engine/open_model.h"
#include "runtime/file_watch.h"

namespace candela {

// Loads a model or a scene in the background, and again whenever it or a file that it refers to is saved.
class ModelLoader {
public:
    struct Loaded {
        Result<Subject> subject;
        bool first;  // No model has come from this request before.
    };

    // 0 is every core.
    explicit ModelLoader(unsigned threads) : threads_(threads) {}

    void open(const ModelRequest& request);

    // What has finished since the last call, if anything.
    std::optional<Loaded> poll();

    [[nodiscard]] const ModelRequest& request() const { return request_; }
    [[nodiscard]] bool is_loading() const { return due_ || job_.valid(); }

private:
    unsigned threads_;
    ModelRequest request_;
    bool due_ = false;
    bool first_ = true;
    std::vector<std::filesystem::path> sources_;
    std::filesystem::file_time_type begun_;
    FileWatch watch_;
    std::future<Result<Subject>> job_;
};

}  // namespace candela
