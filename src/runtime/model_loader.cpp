#include "runtime/model_loader.h"

namespace candela {

void ModelLoader::open(const ModelRequest& request) {
    request_ = request;
    sources_ = {request.path};
    due_ = first_ = true;
}

std::optional<ModelLoader::Loaded> ModelLoader::poll() {
    if (!job_.valid()) {
        if (!std::exchange(due_, false) && !watch_.has_changed()) return std::nullopt;
        begun_ = std::filesystem::file_time_type::clock::now();
        job_ = std::async(std::launch::async, open_subject, request_,
                          Settings{.threads = threads_ > 0 ? std::optional(threads_) : std::nullopt});
    }
    if (job_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return std::nullopt;
    Loaded loaded{job_.get(), first_};
    if (due_) return std::nullopt;
    if (loaded.subject) {
        first_ = false;
        sources_ = loaded.subject->sources;
    }
    watch_.watch(sources_, begun_);
    return loaded;
}

}  // namespace candela
