#include "runtime/model_loader.h"

#include "core/parallel.h"

namespace candela {
namespace {

Result<ModelInstance> load(const ModelRequest& request, unsigned threads) {
    Scene scene;
    Result<Entity> opened;
    with_threads(threads, [&] { opened = open_model(scene, request); });
    return opened.transform([&](Entity entity) { return *scene.find<ModelInstance>(entity); });
}

}  // namespace

void ModelLoader::open(const ModelRequest& request) {
    request_ = request;
    sources_ = {request.path};
    due_ = first_ = true;
}

std::optional<ModelLoader::Loaded> ModelLoader::poll() {
    if (!job_.valid()) {
        if (!std::exchange(due_, false) && !watch_.has_changed()) return std::nullopt;
        begun_ = std::filesystem::file_time_type::clock::now();
        job_ = std::async(std::launch::async, load, request_, threads_);
    }
    if (job_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return std::nullopt;
    Loaded loaded{job_.get(), first_};
    if (due_) return std::nullopt;
    if (loaded.instance) {
        first_ = false;
        sources_ = loaded.instance->model->sources;
    }
    watch_.watch(sources_, begun_);
    return loaded;
}

}  // namespace candela
