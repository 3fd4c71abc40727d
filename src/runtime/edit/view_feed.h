#pragma once

#include "runtime/edit/editor.h"
#include "runtime/frame_worker.h"

namespace candela {

// Keeps one view's picture up to date with what is wanted of it, and does nothing while it is.
class ViewFeed {
public:
    using Retouch = std::function<void(const LentPicture&, const Monitor&)>;

    // `wake` is called on another thread when collect() is due.
    ViewFeed(Editor& editor, std::function<void()> wake);

    // Starts a frame if one is needed and none is under way. Another `retouching` needs one too.
    void want(const LiveView::Request& request, uint64_t retouching = 0, Retouch retouch = {});
    // It says whether there is a new picture, or a new reason for none.
    bool collect();
    // Nothing more is drawn until something else is wanted.
    void cancel();

    [[nodiscard]] bool is_busy() const { return worker_.is_busy(); }
    [[nodiscard]] bool is_refining() const { return is_busy() && only_refines_; }
    [[nodiscard]] auto progress() const { return worker_.progress(); }
    [[nodiscard]] const std::string& error() const { return error_; }
    [[nodiscard]] const LentPicture& picture() const { return last_.picture; }
    [[nodiscard]] const LiveView::Request& drawn() const { return last_.job.request; }
    [[nodiscard]] const LiveView::Frame& frame() const { return *last_.frame; }
    [[nodiscard]] double picture_ms() const { return last_.picture_ms; }
    [[nodiscard]] uint64_t frames() const { return frames_; }

    bool never_rests = false;  // For a profiler.

private:
    Editor& editor_;
    FrameWorker worker_;
    std::pair<LiveView::Request, uint64_t> started_;
    FrameWorker::Done last_;
    std::string error_;
    uint64_t frames_ = 0;
    bool settled_ = false;
    bool only_refines_ = false;
};

// Through the scene's first camera, or else one that frames it.
LiveView::Request game_request(Editor& editor, uvec2 size);

// Through the active entity's camera, if it has one. It is always rasterised.
std::optional<LiveView::Request> inset_request(Editor& editor, uvec2 size);

}  // namespace candela
