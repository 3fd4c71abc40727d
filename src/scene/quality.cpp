#include "scene/quality.h"

namespace candela {
namespace {

QualityLevel preset(Quality quality) {
    using enum Resolution;
    using enum Multisampling;
    const auto by_quality = [&]<class T>(T low, T medium, T high, T ultra) {
        return std::array{low, medium, high, ultra}[static_cast<size_t>(quality)];
    };
    return {
        .noise = by_quality(0.08f, 0.05f, 0.025f, 0.01f),
        .max_samples = by_quality(16u, 32u, 64u, 512u),
        .raster_samples = by_quality(2u, 4u, 16u, 64u),
        .raster =
            {
                .antialiasing = true,
                .msaa = by_quality(two, two, four, eight),
                .render_scale = by_quality(0.75f, 1.0f, 1.0f, 1.0f),
                .shadows = true,
                .shadow_size = by_quality(1024u, 1536u, 2048u, 4096u),
                .cascades = by_quality(3u, 4u, 4u, 4u),
                .lamp_shadows = by_quality(4u, 8u, 32u, 64u),
                .environment_light = true,
                .probes = by_quality(1024u, 2048u, 8192u, 65536u),
                .reflection_probes = true,
                .occlusion = quality >= Quality::medium,
                .occlusion_resolution = by_quality(half, half, full, full),
                .occlusion_taps = by_quality(8u, 12u, 16u, 32u),
                .reflections = quality >= Quality::medium,
                .reflection_resolution = by_quality(half, half, full, full),
                .reflection_steps = by_quality(8u, 12u, 16u, 32u),
                .refraction = quality >= Quality::medium,
                .bloom = quality >= Quality::medium,
                .cloud_steps = by_quality(16u, 24u, 40u, 80u),
                .lod_error = by_quality(2.0f, 1.5f, 1.0f, 0.5f),
                .hi_z = true,
                .lamp_clusters = true,
            },
    };
}

// A few cores can't afford what costs a GPU nothing.
void suit_cpu(QualityLevel& level, Quality quality) {
    const auto by_quality = [&](auto... values) { return std::array{values...}[static_cast<size_t>(quality)]; };
    level.raster_samples = by_quality(2u, 4u, 8u, 32u);
    level.raster.shadow_size = by_quality(512u, 1024u, 1536u, 3072u);
    level.raster.lamp_shadows = by_quality(2u, 4u, 8u, 32u);
    level.raster.probes = by_quality(128u, 256u, 1024u, 8192u);
    level.raster.cloud_steps = by_quality(8u, 12u, 20u, 40u);
    if (quality < Quality::ultra) level.raster.occlusion_resolution = Resolution::half;
}

}  // namespace

QualityLevel quality_level(const Settings& settings) {
    QualityLevel level = preset(settings.quality);
    if (settings.mode == Mode::raster && settings.device.kind == DeviceChoice::Kind::cpu)
        suit_cpu(level, settings.quality);
    if (!settings.denoise) {
        level.noise /= 4;
        level.max_samples *= 16;
    }
    level.noise = settings.path.noise.value_or(level.noise);
    level.max_samples = settings.path.max_samples.value_or(level.max_samples);
    for_each_field_pair(level.raster, settings.raster, [](auto& chosen, const auto& given) {
        if (given) chosen = *given;
    });
    if (!level.raster.antialiasing) level.raster_samples = 1;
    return level;
}

}  // namespace candela
