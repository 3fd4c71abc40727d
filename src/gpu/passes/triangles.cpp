#include "gpu/passes/triangles.h"

#include <algorithm>
#include <cstring>

#include "core/error.h"

namespace candela::gpu {
namespace {

constexpr uint32_t cull_shader[]{
#include "gpu/spirv/cull.inc"
};
constexpr uint32_t clusters_shader[]{
#include "gpu/spirv/draw_clusters.inc"
};
constexpr uint32_t tiles_shader[]{
#include "gpu/spirv/draw_tiles.inc"
};

// Groups stride over their lists, so the host needn't know how long those are.
constexpr uint32_t most_groups = 16384;

size_t pixels_of(const FrameRecord& frame) { return size_t{frame.size.x} * frame.size.y; }

}  // namespace

TrianglePasses::TrianglePasses(const Device& device)
    : device_(device),
      counts_(device, target_count * sizeof(Counts)),
      host_counts_(device, counts_.size(), Buffer::Place::download) {}

void TrianglePasses::prepare(FrameRecord& frame) {
    const bool layered = has(frame.flags, frame_has_layers);

    const auto pixels = static_cast<uint32_t>(pixels_of(frame));
    room_.large_triangles = std::max(room_.large_triangles, std::min(pixels / 2, 1u << 20));
    room_.tiles = std::max(room_.tiles, room_.large_triangles);
    room_.layers = std::max(room_.layers, layered ? pixels : 0);

    const uint32_t views = frame.lamp_shadow_count > 0           ? cube_faces
                           : has(frame.flags, frame_has_shadows) ? cascade_count
                                                                 : 1;
    counts_.provide(device_, frame.counts, target_count);
    visible_clusters_.provide(device_, frame.visible_clusters, size_t{frame.cluster_count} * views);
    large_triangles_.provide(device_, frame.large_triangles, frame.large_triangle_room = room_.large_triangles);
    tiles_.provide(device_, frame.tiles, frame.tile_room = room_.tiles);
    surfaces_.provide(device_, frame.surfaces, pixels);
    first_layers_.provide(device_, frame.first_layers, layered ? pixels : 0);
    layers_.provide(device_, frame.layers, frame.layer_room = room_.layers);
}

void TrianglePasses::find_surfaces(Recorder& recorder, const FrameRecord& frame) const {
    recorder.pass(target_names[target_surfaces]);

    recorder.clear(surfaces_, pixels_of(frame) * sizeof(uint64_t));
    draw(recorder, frame, target_surfaces);
}

void TrianglePasses::find_layers(Recorder& recorder, const FrameRecord& frame) const {
    if (!has(frame.flags, frame_has_layers)) return;
    recorder.pass(target_names[target_layers]);
    recorder.clear(first_layers_, pixels_of(frame) * sizeof(uint32_t));
    draw(recorder, frame, target_layers);
}

void TrianglePasses::draw(Recorder& recorder, const FrameRecord& frame, uint32_t target) {
    if (frame.cluster_count == 0) return;
    const uint32_t views = std::array{1u, 1u, cascade_count, cube_faces}[target];
    recorder.dispatch(cull_shader, {std::min(divide_up(frame.cluster_count, 128u), most_groups), views, 1}, target);
    recorder.dispatch(clusters_shader, {std::min(frame.cluster_count * views, most_groups), 1, 1}, target);
    recorder.dispatch(tiles_shader, {std::min(frame.tile_room / 64, most_groups), 1, 1}, target);
}

void TrianglePasses::send_counts(Recorder& recorder) const { recorder.copy(counts_, host_counts_); }

Counts TrianglePasses::counts(uint32_t target) const {
    Counts counts{};
    std::memcpy(&counts, &host_counts_.mapped()[target * sizeof(Counts)], sizeof(Counts));
    return counts;
}

uint32_t TrianglePasses::triangles_in(std::string_view pass) const {
    const auto target = static_cast<uint32_t>(std::ranges::find(target_names, pass) - target_names.begin());
    return target < target_count ? counts(target).triangles : 0;
}

bool TrianglePasses::grow_if_full() {
    bool grown = false;
    for (uint32_t target = 0; target < target_count; ++target) {
        const Counts asked = counts(target);
        for (const auto list : {&Counts::large_triangles, &Counts::tiles, &Counts::layers}) {
            if (asked.*list <= room_.*list) continue;
            if (asked.*list > 1u << 30)
                fail("too many surfaces overlap for raster mode at this size; --mode path has no such limit");
            room_.*list = asked.*list + asked.*list / 2;
            grown = true;
        }
    }
    return grown;
}

}  // namespace candela::gpu
