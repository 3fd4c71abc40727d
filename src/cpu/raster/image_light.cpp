#include "cpu/raster/image_light.h"

#include "core/parallel.h"

namespace candela {
namespace {

using namespace shading;

// At `size`, less the light above `ceiling`. Each row comes twice, so that a run of texels can go past the seam.
Image<vec4> resampled(const Image<vec4>& map, uint32_t map_width, uvec2 size, float ceiling) {
    const uvec2 from(map_width, map.height());
    const uvec2 taps = (from + size - 1u) / size;
    const bool whole = taps * size == from;
    Image<vec4> result({2 * size.x, size.y});
    parallel_for(size.y, [&](size_t y) {
        for (uint32_t x = 0; x < size.x; ++x) {
            vec3 sum(0);
            for (uint32_t i = 0; i < area(taps); ++i) {
                const uvec2 tap = uvec2(x, y) * taps + uvec2(i % taps.x, i / taps.x);
                const vec3 radiance = whole ? map[tap.x, tap.y]
                                            : map_at(map.pixels().data(), from, (vec2(tap) + 0.5f) / vec2(size * taps));
                sum += under_ceiling(radiance, ceiling);
            }
            result[x, y] = result[size.x + x, y] = vec4(sum / static_cast<float>(area(taps)), 1);
        }
    });
    return result;
}

// The cosine and sine of the angle from straight up.
vec2 row_angle(size_t row, uint32_t rows) {
    return on_circle(0.5f * (static_cast<float>(row) + 0.5f) / static_cast<float>(rows));
}

// Under a lobe that is seen head-on. The weights are the same all along a row.
void blur_level(const Image<vec4>& doubled, float alpha, const RasterKernel& kernel, std::span<vec4> level) {
    const uvec2 size(doubled.width() / 2, doubled.height());
    // Facets that lean by more than six widths bring under 3% of the light.
    const float least_cosine = std::max(2 / (1 + square(6 * alpha)) - 1, 0.0f);
    std::vector<float> turns(size.x);
    for (size_t x = 0; x < size.x; ++x) turns[x] = on_circle(static_cast<float>(x) / static_cast<float>(size.x)).x;
    parallel_for(size.y, [&](size_t y) {
        const vec2 own = row_angle(y, size.y);
        std::vector<Tap> taps;
        float total = 0;
        for (uint32_t row = 0; row < size.y; ++row) {
            const vec2 other = row_angle(row, size.y);
            for (uint32_t x = 0; x < size.x && glm::dot(own, other) > least_cosine; ++x) {
                const float cosine = own.x * other.x + own.y * other.y * turns[x];
                if (cosine <= least_cosine) continue;
                total += taps.emplace_back(row * doubled.width() + x,
                                           cosine * other.y / square(1 - cosine + square(alpha) * (1 + cosine)))
                             .weight;
            }
        }
        for (Tap& tap : taps) tap.weight /= total;
        kernel.convolve(taps, doubled.pixels().data(), level.subspan(y * size.x, size.x));
    });
}

std::array<vec4, harmonic_count> project(const Image<vec4>& doubled) {
    const uvec2 size(doubled.width() / 2, doubled.height());
    std::array<vec4, harmonic_count> sums{};
    for (uint32_t y = 0; y < size.y; ++y) {
        const float solid_angle = 4 * pi * row_angle(y, size.y).y * std::sin(pi / 2 / static_cast<float>(size.y)) /
                                  static_cast<float>(size.x);
        for (uint32_t x = 0; x < size.x; ++x) {
            const vec3 direction = direction_from_map((vec2(x, y) + 0.5f) / vec2(size));
            for (uint32_t i = 0; i < harmonic_count; ++i)
                sums[i] += doubled[x, y] * (harmonic_toward(i, direction) * harmonic_under_cosine(i) * solid_angle);
        }
    }
    return sums;
}

}  // namespace

bool ImageLight::update(RasterFrame& frame, const RenderScene& scene, const RasterKernel& kernel) {
    const Image<vec4>& map = scene.environment().radiance;
    if (map.size() == uvec2(1)) return false;
    blurred_.resize(first_blur_texel(gloss_levels));
    frame.blurred_environment = blurred_.data();
    frame.harmonics = harmonics_.data();
    if (revision_ == scene.revisions().environment) return false;
    const Digest content = Digest().add(map.size(), frame.environment_ceiling).add_all(map.pixels());
    const bool fresh = std::exchange(content_, {}) != content;

    Image<vec4> small;
    for (uint32_t level = 0; level < gloss_levels && fresh; ++level) {
        const uvec2 size(blur_width(level), blur_width(level) / 2);
        if (level == 0) small = resampled(map, map.width(), size, frame.environment_ceiling);
        if (small.height() != size.y) small = resampled(small, small.width() / 2, size, frame.environment_ceiling);
        blur_level(small, ggx_alpha(static_cast<float>(level + 1) / gloss_levels), kernel,
                   std::span(blurred_).subspan(first_blur_texel(level), area(size)));
    }
    if (fresh) harmonics_ = project(small);
    content_ = content;
    revision_ = scene.revisions().environment;
    return fresh;
}

}  // namespace candela
