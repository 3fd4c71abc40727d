#include "runtime/edit/view_feed.h"

namespace candela {
namespace {

LiveView::Request request_through(Editor& editor, const PlacedCamera* camera, uvec2 size) {
    LiveView::Request request = editor.request();
    request.settings.resolution = size;
    if (camera == nullptr) return request;
    request.lens = camera->camera;
    request.world_from_view = camera->world_from_view;
    return request;
}

}  // namespace

ViewFeed::ViewFeed(Editor& editor, std::function<void()> wake)
    : editor_(editor), worker_(nullptr, editor.settings().device, std::move(wake)) {}

void ViewFeed::want(const LiveView::Request& request, uint64_t retouching, Retouch retouch) {
    const bool is_new = request != started_.first;
    if (is_busy()) {
        // A long pass over a picture that is no longer wanted would hold up the first of the next.
        if ((is_new && only_refines_) || request.subject != started_.first.subject) worker_.stop();
        return;
    }
    if (!is_new && retouching == started_.second && settled_ && (!never_rests || !error_.empty())) return;
    only_refines_ = !is_new && request.settings.mode == Mode::path;
    started_ = {request, retouching};
    settled_ = false;
    FrameWorker::Job job{.request = request, .retouch = std::move(retouch)};
    // A rasteriser would skip most of a frame that is the same as the last.
    if (never_rests && request.settings.mode != Mode::path)
        job.request.settings.look.bloom += frames_ % 2 == 0 ? 0 : 1e-6f;
    worker_.start(std::move(job));
}

bool ViewFeed::collect() {
    std::optional<FrameWorker::Done> done = worker_.is_ending() ? worker_.collect() : std::nullopt;
    if (!done || (!done->frame && done->frame.error().kind == Error::Kind::cancelled)) return false;
    const std::string error = done->frame ? "" : done->frame.error().message;
    if (std::exchange(error_, error) != error && !error.empty()) editor_.log(LogLine::Level::error, error);
    // It is already, where the frame was too near its end to hear that it was cancelled.
    settled_ |= !done->frame || done->frame->report.settled;
    if (!done->frame) return true;
    for (const std::string& warning : done->frame->warnings) editor_.log(LogLine::Level::warning, warning);
    last_ = std::move(*done);
    ++frames_;
    return true;
}

void ViewFeed::cancel() {
    worker_.stop();
    settled_ = true;
}

LiveView::Request game_request(Editor& editor, uvec2 size) {
    const std::vector<PlacedCamera>& cameras = editor.snapshot().cameras;
    return request_through(editor, cameras.empty() ? nullptr : cameras.data(), size);
}

std::optional<LiveView::Request> inset_request(Editor& editor, uvec2 size) {
    const Entity entity = editor.selection().empty() ? entt::null : editor.selection().back();
    if (entity == entt::null || !editor.scene().has<Camera>(entity)) return std::nullopt;
    Snapshot one;
    add_camera(one, *editor.scene().find<Camera>(entity), {}, editor.scene().world_from(entity));
    LiveView::Request request = request_through(editor, one.cameras.data(), size);
    request.settings.mode = Mode::raster;
    return request;
}

}  // namespace candela
