#include "cpu/raster/shadow_maps.h"

#include "core/memory.h"

namespace candela {

using namespace shading;

bool ShadowMaps::Maps::provide(size_t count) {
    if (count <= size) return false;
    check_memory(static_cast<double>(count * sizeof(float)), "the shadow maps");
    *this = {};
    *this = {HugeArray<float>(count), count};
    return true;
}

void ShadowMaps::update(RasterJob& job, const RenderScene& scene, std::span<const vec4> spheres, RasterWorkshop& shop,
                        PassClock& clock) {
    RasterFrame& frame = job.frame;
    uint64_t triangles = 0;
    const auto draw = [&](const View& view, uint32_t side, Maps& maps, size_t number) {
        const Arena::Mark mark = shop.arena().mark();
        const RasterJob own{.frame = frame,
                            .solids = bin_clusters(frame, spheres, view, uvec2(side), Wanted::shadows, shop.arena()),
                            .nearness = &maps.texels[number * side * side]};
        shop.run(shop.kernel().draw_shadows, own, uvec2(side));
        shop.arena().rewind(mark);
        triangles += own.solids.triangles;
    };

    if (frame.cascade_count > 0) {
        if (sun_.provide(frame.cascade_count * area(uvec2(frame.shadow_size)))) cascades_ = {};
        frame.shadows = reinterpret_cast<const uint32_t*>(&sun_.texels[0]);
        const uint32_t stale = cascades_.fit(std::span(frame.views).first(1 + frame.cascade_count), frame.shadow_size,
                                             frame.lod_error, scene, frame.tables.suns[0].to_sun);
        for (uint32_t i = 0; i < frame.cascade_count; ++i) {
            if (has(stale, 1u << i)) draw(frame.views[1 + i], frame.shadow_size, sun_, i);
        }
        cascades_.keep();
        if (stale != 0) clock.end_pass("shadows", std::exchange(triangles, 0));
    }

    if (frame.lamp_shadow_count == 0) return;
    const uint32_t side = frame.lamp_shadow_size;
    if (lamps_.provide(frame.lamp_shadow_count * cube_faces * area(uvec2(side)))) cubes_.clear();
    frame.lamp_shadows = reinterpret_cast<const uint32_t*>(&lamps_.texels[0]);
    cubes_.resize(frame.lamp_shadow_count);
    bool drew = false;
    for (uint32_t i = 0; i < frame.lamp_shadow_count; ++i) {
        const LampRecord& lamp = frame.tables.lamps[i];
        const Digest wanted = shadow_content(scene, side, frame.lod_error, lamp.position).add(lamp.inverse_range);
        if (cubes_[i] == wanted) continue;
        cubes_[i] = {};
        for (uint32_t face = 0; face < cube_faces; ++face) {
            View view = cube_face(lamp.position, face, side);
            if (lamp.inverse_range > 0) view.far = std::min(view.far, 1 / lamp.inverse_range);
            draw(view, side, lamps_, i * cube_faces + face);
        }
        cubes_[i] = wanted;
        drew = true;
    }
    if (drew) clock.end_pass("lamp shadows", triangles);
}

}  // namespace candela
