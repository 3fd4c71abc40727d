#pragma once

// `Frame` is either rasteriser's record of a frame, with the members in frame_fields.h.

#include "render/raster/cascades.h"
#include "render/renderer.h"

namespace candela {

// Gives the frame a camera, whose depths are cut down to the scene's.
template <class Frame>
void aim_frame(Frame& frame, const shading::View& view, const Bounds& bounds) {
    constexpr float least_near = 1e-7f;  // In render units, for a camera that asks for none.
    const vec2 depths = depth_range(view, bounds);
    shading::View& own = frame.views[0] = view;
    own.near = std::max(view.near, least_near);
    own.far = std::max(std::min(view.far, depths.y), 1.001f * own.near);
    frame.lamp_cell_near = std::clamp(depths.x, own.far / 512, 0.99f * own.far);
}

template <class Frame>
void set_up_light(Frame& frame, const RenderScene& scene, const RasterSwitches<Chosen>& switches) {
    using namespace shading;
    // Testing fewer lamps at each pixel is quicker than finding their cells.
    constexpr uint32_t least_clustered_lamps = 5;
    const auto halvings = [](Resolution resolution) { return resolution == Resolution::half ? 1u : 0u; };
    frame.environment_light = switches.environment_light ? 1 : 0;
    if (switches.shadows) {
        frame.shadow_size = switches.shadow_size;
        frame.cascade_count = frame.tables.sun_count > 0 ? switches.cascades : 0;
        // The cubes take at most 1 GiB.
        const uint32_t side = frame.lamp_shadow_size = switches.shadow_size / 4;
        frame.lamp_shadow_count =
            std::min({frame.tables.lamp_count, switches.lamp_shadows, (1u << 28) / (cube_faces * side * side)});
    }
    if (switches.lamp_clusters && frame.tables.lamp_count >= least_clustered_lamps)
        frame.lamp_words = divide_up(frame.tables.lamp_count, 32u);
    if (switches.refraction && has(frame.flags, frame_has_glass)) frame.flags |= frame_has_refraction;
    if (switches.occlusion) frame.occlusion_directions = switches.occlusion_taps / 4;
    frame.occlusion_halvings = halvings(switches.occlusion_resolution);
    // Occlusion is for what is too small for the probes.
    frame.occlusion_reach = frame.probe_spacing > 0 ? 1.25f * frame.probe_spacing : scene.bounds().radius() / 16;
    if (switches.reflections) frame.reflection_steps = switches.reflection_steps;
    frame.reflection_halvings = halvings(switches.reflection_resolution);
}

template <class Frame>
void set_up_weather(Frame& frame, const RenderScene& scene, const Shot& shot, uint32_t cloud_steps) {
    const RenderSpace& space = scene.space();
    frame.clouds = cloud_record(shot.settings.clouds, space.world_point(shot.view.position), shot.time, cloud_steps);
    // The meter reads the light that falls on things, which fog would only veil.
    const Fog& fog = shot.settings.fog;
    if (shot.purpose == Shot::Purpose::meter) return;
    frame.fog = {.colour = fog.colour,
                 .density = static_cast<float>(fog.density / space.scale),
                 .base = space.point({0, fog.base, 0}).y,
                 .height = static_cast<float>(fog.height * space.scale)};
}

// Fills in all of a frame that follows from a shot and its switches: the camera, the sizes, and which effects are on.
// `frame` comes with the scene's part, and gets no addresses.
template <class Frame>
void set_up_frame(Frame& frame, const RenderScene& scene, const Shot& shot, const RasterSwitches<Chosen>& switches) {
    using namespace shading;
    using enum Shot::Purpose;
    constexpr uint32_t rough_shadow_size = 1024;  // For what is not looked at directly.
    const Settings& settings = shot.settings;
    aim_frame(frame, shot.view, scene.bounds());
    frame.size = frame.picture_size = settings.resolution;
    frame.lod_error = switches.lod_error;
    if (switches.hi_z) frame.flags |= frame_has_hi_z;

    if (!shot.is_lit()) {
        frame.flags |= frame_is_depth;
        return;
    }
    frame.display = shot.display;
    if (!switches.bloom || shot.purpose != picture) frame.display.bloom = 0;
    if (settings.background.kind == Background::Kind::environment) frame.flags |= frame_shows_environment;
    if (scene.has_sky()) frame.flags |= frame_has_sky;
    set_up_light(frame, scene, switches);
    set_up_weather(frame, scene, shot, switches.cloud_steps);
    if (shot.purpose == meter) {
        frame.flags |= frame_is_matte;
        frame.shadow_size = std::min(frame.shadow_size, rough_shadow_size);
        return;
    }
    frame.size = glm::max(uvec2(glm::round(vec2(frame.size) * switches.render_scale)), 1u);
    // Pixels stay square, so rounding widens or narrows what is drawn by less than one.
    frame.views[0].half_size.x =
        frame.views[0].half_size.y * static_cast<float>(frame.size.x) / static_cast<float>(frame.size.y);
}

// The levels of a shot's quality. Levels of detail take longer to make than a still takes to draw.
inline QualityLevel raster_quality(const Shot& shot) {
    QualityLevel level = quality_level(shot.settings);
    if (!shot.live) level.raster.lod_error = shot.settings.raster.lod_error.value_or(0);
    return level;
}

// The share of a pixel that each of so many samples averages its textures over.
inline float texture_blur(uint32_t samples) { return std::max(0.5f, 1 / std::sqrt(static_cast<float>(samples))); }

// From a pixel's centre, for two numbers from 0 to 1.
inline vec2 filter_offset(vec2 u, PixelFilter filter) {
    return filter == PixelFilter::box ? u - 0.5f : vec2(shading::tent_offset(u.x), shading::tent_offset(u.y));
}

}  // namespace candela
