#include "engine/exposure.h"

#include <algorithm>
#include <numeric>

#include "core/profile.h"

namespace candela {

float meter_exposure(Renderer& renderer, const RenderScene& scene, Shot shot, const Monitor& monitor) {
    const Zone zone("meter");
    constexpr double pixels = 3000;
    Settings& settings = shot.settings;
    const dvec2 size(settings.resolution);
    shot.purpose = Shot::Purpose::meter;
    settings.resolution = glm::max(uvec2(size * std::sqrt(pixels / (size.x * size.y))), 1u);
    settings.samples = settings.mode == Mode::path ? 32 : 1;
    settings.seed = 0;
    settings.time_limit.reset();
    settings.background.kind = Background::Kind::transparent;
    // A rasteriser readies its meshes here, which may take a while.
    const bool drew = renderer.draw(scene, shot, settings.mode == Mode::path ? Monitor{} : monitor).drew_something;
    Film film = renderer.take_film();
    if (!drew) {
        // With nothing in view, the environment is its own subject.
        settings.background.kind = Background::Kind::environment;
        renderer.draw(scene, shot, {});
        film = renderer.take_film();
    }

    std::vector<float> levels;
    for (const vec4& pixel : film.lit.pixels()) {
        if (pixel.w > 0 && shading::luminance(pixel) > 0) levels.push_back(shading::luminance(pixel) / pixel.w);
    }
    if (levels.empty()) return 0;

    // The brighter part of the view decides, as it does for the eye, but a lamp's close neighbours don't.
    std::ranges::sort(levels);
    const std::span counted = std::span(levels).subspan(levels.size() * 4 / 10, levels.size() * 55 / 100 + 1);
    const double level = std::accumulate(counted.begin(), counted.end(), 0.0) / static_cast<double>(counted.size());
    return static_cast<float>(std::clamp(std::round(-100 * std::log2(level)) / 100, -64.0, 64.0)) + 0.0f;
}

}  // namespace candela
