#include "gpu/passes/triangles.h"

#include <algorithm>
#include <cstring>

namespace candela::gpu {
namespace {

// Groups stride over their lists, so the host needn't know how long those are.
constexpr uint32_t most_groups = 16384;

uint32_t views_of(const FrameRecord& frame, uint32_t target) {
    return std::array{1u, 1u, frame.cascade_count, cube_faces}[target];
}

}  // namespace

TrianglePasses::TrianglePasses(Pipelines& pipelines)
    : device_(pipelines.device()),
      reduce_(pipelines.add({"pyramid.comp"})),
      counts_(device_, target_names.size() * sizeof(Counts)),
      host_counts_(device_, counts_.size(), Buffer::Place::download) {
    for (uint32_t target = 0; target < target_count; ++target) {
        steps_[target] = {&pipelines.add({"cull.comp", target}), &pipelines.add({"draw_clusters.comp", target}),
                          &pipelines.add({"draw_tiles.comp", target})};
    }
}

void TrianglePasses::prepare(FrameRecord& frame) {
    const bool layered = has(frame.flags, frame_has_layers);
    const auto pixels = static_cast<uint32_t>(area(frame.size));
    room_.large_triangles = std::max(room_.large_triangles, std::min(pixels / 8, 1u << 20));
    room_.tiles = std::max(room_.tiles, 4 * room_.large_triangles);
    room_.layers = std::max(room_.layers, layered ? pixels : 0);

    const uint32_t views = frame.lamp_shadow_count > 0 ? cube_faces : std::max(frame.cascade_count, 1u);
    counts_.provide(device_, frame.counts, target_names.size());
    visible_clusters_.provide(device_, frame.visible_clusters, size_t{frame.cluster_count} * views);
    shown_bits_.provide(device_, frame.shown_bits, divide_up(frame.cluster_count, 32u));
    pyramid_.provide(device_, frame.pyramid, first_of_level(frame.size, pyramid_levels));
    large_triangles_.provide(device_, frame.large_triangles, frame.large_triangle_room = room_.large_triangles);
    tiles_.provide(device_, frame.tiles, frame.tile_room = room_.tiles);
    surfaces_.provide(device_, frame.surfaces, pixels);
    first_layers_.provide(device_, frame.first_layers, layered ? pixels : 0);
    layers_.provide(device_, frame.layers, frame.layer_room = room_.layers);
}

bool TrianglePasses::submit(Recorder& recorder, FrameRecord& frame, FrameReport& report,
                            const std::function<void()>& record) {
    prepare(frame);
    recorder.begin(frame);
    recorder.hurry();
    recorder.clear(counts_, counts_.size());
    if (bits_for_ != frame.cluster_count) recorder.clear(shown_bits_, shown_bits_.size());
    record();
    recorder.copy(counts_, host_counts_);
    const size_t first = report.passes.size();
    recorder.finish(report);
    bits_for_ = frame.cluster_count;

    for (PassTime& pass : std::span(report.passes).subspan(first)) {
        const auto slot = static_cast<size_t>(std::ranges::find(target_names, pass.name) - target_names.begin());
        if (slot < target_names.size()) pass.triangles = counts(slot).triangles;
    }
    report.drew_something |= counts(0).seen != 0;
    return !grow_if_full();
}

// The two phases are those of Haar and Aaltonen, "GPU-Driven Rendering Pipelines" (2015).
void TrianglePasses::find_surfaces(Recorder& recorder, const FrameRecord& frame, const ForwardPass* forward) const {
    const auto draw_solids = [&](uint32_t phase) {
        if (forward == nullptr) {
            draw(recorder, frame, target_surfaces, phase);
            return;
        }
        recorder.commands().barrier();
        forward->clear_list(recorder);
        cull(recorder, frame, target_surfaces, phase);
        forward->prepass(recorder, frame, phase);
    };
    recorder.pass(target_names[target_surfaces]);
    if (forward == nullptr) recorder.clear(surfaces_, area(frame.size) * sizeof(uint64_t));
    draw_solids(has(frame.flags, frame_has_hi_z) ? phase_early : phase_all);
    if (!has(frame.flags, frame_has_hi_z)) return;

    recorder.pass("hi-z");
    for (const uint32_t first : {0u, pyramid_levels / 2})
        recorder.cover(reduce_, halved(frame.size, first + 1), {first, 0, 0, 0});
    recorder.pass(target_names.back());
    draw_solids(phase_late);
}

void TrianglePasses::find_layers(Recorder& recorder, const FrameRecord& frame) const {
    if (!has(frame.flags, frame_has_layers)) return;
    recorder.pass(target_names[target_layers]);
    recorder.clear(first_layers_, area(frame.size) * sizeof(uint32_t));
    draw(recorder, frame, target_layers);
}

void TrianglePasses::cull(Recorder& recorder, const FrameRecord& frame, uint32_t target, uint32_t phase) const {
    const uint32_t groups = std::min(divide_up(frame.cluster_count, 128u), most_groups);
    recorder.dispatch(*steps_[target].cull, {groups, views_of(frame, target), 1}, {phase, 0, 0, 0});
}

void TrianglePasses::draw(Recorder& recorder, const FrameRecord& frame, uint32_t target, uint32_t phase) const {
    if (frame.cluster_count == 0) return;
    cull(recorder, frame, target, phase);
    const uint32_t clusters = frame.cluster_count * views_of(frame, target);
    recorder.dispatch(*steps_[target].clusters, {std::min(clusters, most_groups), 1, 1}, {phase, 0, 0, 0});
    recorder.dispatch(*steps_[target].tiles, {std::min(frame.tile_room / 64, most_groups), 1, 1}, {phase, 0, 0, 0});
}

Counts TrianglePasses::counts(size_t slot) const {
    Counts counts{};
    std::memcpy(&counts, &host_counts_.mapped()[slot * sizeof(Counts)], sizeof(Counts));
    return counts;
}

bool TrianglePasses::grow_if_full() {
    bool grown = false;
    for (size_t slot = 0; slot < target_names.size(); ++slot) {
        const Counts asked = counts(slot);
        for (const auto list : {&Counts::large_triangles, &Counts::tiles, &Counts::layers}) {
            if (asked.*list <= room_.*list) continue;
            if (asked.*list > 1u << 29)
                fail("too many surfaces overlap for the raster modes at this size; --mode path has no such limit");
            room_.*list = asked.*list + asked.*list / 2;
            grown = true;
        }
    }
    return grown;
}

}  // namespace candela::gpu
