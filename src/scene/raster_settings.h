#pragma once

#include "core/fields.h"

namespace candela {

enum class Resolution : uint8_t { half, full };
constexpr std::array<std::string_view, 2> describe(Tag<Resolution> /*tag*/) { return {"half", "full"}; }

enum class Multisampling : uint8_t { two, four, eight };
constexpr std::array<std::string_view, 3> describe(Tag<Multisampling> /*tag*/) { return {"2", "4", "8"}; }

// render/raster/record_text.h numbers these the same way.
enum class Inspection : uint8_t { picture, albedo, normal, roughness, depth, occlusion, motion, clusters, lamps };
constexpr std::array<std::string_view, 9> describe(Tag<Inspection> /*tag*/) {
    return {"picture", "albedo", "normal", "roughness", "depth", "occlusion", "motion", "clusters", "lamps"};
}

// The switches that a quality chooses. `Choice` is std::optional in the settings, and the bare type once chosen.
template <template <class> class Choice>
struct RasterSwitches {
    Choice<bool> antialiasing;
    Choice<Multisampling> msaa;
    Choice<float> render_scale;
    Choice<bool> shadows;
    Choice<uint32_t> shadow_size;
    Choice<uint32_t> cascades;
    Choice<uint32_t> lamp_shadows;
    Choice<bool> environment_light;
    Choice<uint32_t> probes;
    Choice<bool> reflection_probes;
    Choice<bool> occlusion;
    Choice<Resolution> occlusion_resolution;
    Choice<uint32_t> occlusion_taps;
    Choice<bool> reflections;
    Choice<Resolution> reflection_resolution;
    Choice<uint32_t> reflection_steps;
    Choice<bool> refraction;
    Choice<bool> bloom;
    Choice<uint32_t> cloud_steps;
    Choice<float> lod_error;
    Choice<bool> hi_z;
    Choice<bool> lamp_clusters;

    bool operator==(const RasterSwitches&) const = default;
};

using RasterSettings = RasterSwitches<std::optional>;

template <template <class> class Choice>
constexpr auto describe(Tag<RasterSwitches<Choice>> /*tag*/) {
    using S = RasterSwitches<Choice>;
    return std::tuple{
        field("antialiasing", &S::antialiasing,
              "Whether a still takes several samples, and a frame blends with those before it."),
        field("msaa", &S::msaa, "Samples a pixel in forward mode. A GPU that lacks the count uses the nearest."),
        field("render_scale", &S::render_scale, Range{0.25, 1}, "The share of the width and height that is drawn."),
        field("shadows", &S::shadows, "Whether the brightest sun and the lamps cast shadows."),
        field("shadow_size", &S::shadow_size, Range{256, 8192},
              "Texels along each side of a sun's cascade, and four times those of a lamp's cube."),
        field("cascades", &S::cascades, Range{1, 4}, "How many shadow maps share out the view's depth."),
        field("lamp_shadows", &S::lamp_shadows, Range{0, 256},
              "How many point and spot lights cast shadows, brightest first."),
        field("environment_light", &S::environment_light, "Whether the environment lights surfaces and shows in them."),
        field("probes", &S::probes, Range{0, 1 << 18},
              "The most probes of indirect light to bake. 0 is no indirect light."),
        field("reflection_probes", &S::reflection_probes, "Whether a scene's reflection probes are used."),
        field("occlusion", &S::occlusion, "Whether nearby surfaces shade each other from the light all around."),
        field("occlusion_resolution", &S::occlusion_resolution, "At which that is found."),
        field("occlusion_taps", &S::occlusion_taps, Range{4, 64},
              "Depths that each pixel reads for it, in fours. Hybrid mode casts a ray for each 16."),
        field("reflections", &S::reflections, "Whether glossy surfaces reflect what is in the picture."),
        field("reflection_resolution", &S::reflection_resolution, "At which that is found."),
        field("reflection_steps", &S::reflection_steps, Range{4, 128},
              "Steps along a rough reflection's ray. A mirror takes five times as many."),
        field("refraction", &S::refraction, "Whether glass bends and blurs what is behind it."),
        field("bloom", &S::bloom, "Whether light above white glows."),
        field("cloud_steps", &S::cloud_steps, Range{0, 256}, "Steps along a ray through clouds. 0 is no clouds."),
        field("lod_error", &S::lod_error, Range{0, 16},
              "Pixels by which a simpler mesh may stray. 0 draws every triangle, as a still does under auto."),
        field("hi_z", &S::hi_z, "Whether clusters of triangles that are hidden are left out."),
        field("lamp_clusters", &S::lamp_clusters, "Whether a pixel looks only at the lamps that can reach it."),
    };
}

}  // namespace candela
