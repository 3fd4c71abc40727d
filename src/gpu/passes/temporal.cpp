#include "gpu/passes/temporal.h"

namespace candela::gpu {
namespace {

constexpr float moving_history_share = 0.9f;
constexpr uint32_t clamped_frames = 8;  // After the last change, which lets its traces fade.
constexpr uint32_t settled_frames = 48;

}  // namespace

void TemporalPass::remember_view(FrameRecord& frame, const RenderSpace& space) {
    auto [view, old] = earlier_.value_or(std::pair(frame.views[0], space));
    if (old != space) view.position = space.point(old.world_point(view.position));
    if (view.orthographic != 0) view.half_size *= space.scale / old.scale;
    frame.earlier_view = view;
    earlier_ = {frame.views[0], space};
}

void TemporalPass::prepare(FrameRecord& frame, const RenderScene& scene, bool blends, bool relit) {
    const Digest content = Digest().add(frame, scene.revisions());
    const bool changed = std::exchange(content_, content) != content || relit;
    remember_view(frame, scene.space());

    used_ = blends || frame.size != frame.picture_size;
    const size_t pixels = area(frame.picture_size);
    if (blends) std::swap(shown_, history_);
    shown_.provide(device_, frame.shown, frame, used_ ? pixels : 0);
    const bool lost = history_.provide(device_, frame.history, frame, blends ? pixels : 0);
    const Digest layout = Digest().add(frame.picture_size, frame.flags & frame_has_unlit);
    if (std::exchange(layout_, layout) != layout || lost || !blends) age_ = 0;
    if (!blends) return;

    rest_ = changed || age_ == 0 ? 0 : rest_ + 1;
    const auto mean_of = [](uint32_t frames) { return static_cast<float>(frames) / static_cast<float>(frames + 1); };
    frame.history_share = std::min(mean_of(age_), std::max(moving_history_share, mean_of(std::min(rest_, 4096u))));
    if (rest_ < std::min(age_, clamped_frames)) frame.flags |= frame_clamps_history;
    frame.sample_number = age_++ % 1024;
    frame.jitter = random_2d(start_sequence(0, frame.sample_number, 0), 0) - 0.5f;
}

bool TemporalPass::is_settled() const { return age_ == 0 || rest_ >= settled_frames; }

void TemporalPass::resolve(Recorder& recorder, const FrameRecord& frame) const {
    if (!used_) return;
    recorder.pass(age_ > 0 ? "antialiasing" : "upscale");
    recorder.cover(blend_, frame.picture_size);
}

}  // namespace candela::gpu
