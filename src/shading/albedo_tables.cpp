#include "shading/albedo_tables.h"

#include <vector>

#include "shading/scalar.h"

namespace candela::shading {
namespace {

// From 0 to 1 along one axis of a table, which `index` then leaves behind.
float take_axis(uint32_t& index, uint32_t side) {
    const uint32_t entry = index % side;
    index /= side;
    return static_cast<float>(entry) / static_cast<float>(side - 1);
}

float take_cosine(uint32_t& index, uint32_t side) { return std::max(square(take_axis(index, side)), 1e-3f); }

template <class Entry>
auto tabulate(uint32_t count, const Entry& entry) {
    std::vector<decltype(entry(0))> values(count);
    for (uint32_t i = 0; i < count; ++i) values[i] = entry(i);
    return values;
}

// The mean of what `kept` says of each facet that the eye sees. A lobe that is alike on both sides of the eye's plane
// needs only half a turn.
template <class Kept>
auto integrate(const vec3& to_eye, vec2 alpha, uint32_t samples, float turn, const Kept& kept) {
    const float masking = stretched_masking(to_eye, alpha);
    const auto unshadowed = [&](const vec3& to_light) {
        return to_light.z > 0 ? (masking + 0.5f) / (masking + stretched_masking(to_light, alpha)) : 0.0f;
    };
    decltype(kept(to_eye, to_eye, unshadowed)) sum{};
    for (uint32_t i = 0; i < samples; ++i) {
        // The loss lies in the steep facets at the end of the first axis, so the points crowd there.
        const float rest = (static_cast<float>(i) + 0.5f) / static_cast<float>(samples);
        const vec2 u(1 - rest * rest, turn * (unit_from_reversed(i) + 0.5f / static_cast<float>(samples)));
        sum += 2 * rest * kept(to_eye, ggx_visible_facet(to_eye, alpha, u), unshadowed);
    }
    return sum / static_cast<float>(samples);
}

constexpr auto reflected = [](vec3 to_eye, vec3 facet, const auto& unshadowed) {
    const float grazing = schlick(dot(to_eye, facet));
    return vec2(1 - grazing, grazing) * unshadowed(mirror(to_eye, facet));
};

}  // namespace

std::span<const vec2> ggx_albedo_table() {
    constexpr uint32_t side = ggx_table_side;
    static const std::vector<vec2> table = tabulate(side * side, [](uint32_t index) {
        const float cosine = take_cosine(index, side);
        return integrate({sine_of(cosine), 0, cosine}, vec2(ggx_alpha(take_axis(index, side))), 256, 0.5f, reflected);
    });
    return table;
}

std::span<const vec2> stretched_albedo_table() {
    constexpr uint32_t side = stretched_table_side;
    static const std::vector<vec2> table = tabulate(stretched_table_cosines * side * side * side, [](uint32_t index) {
        const float cosine = take_cosine(index, stretched_table_cosines);
        const float azimuth = take_axis(index, side);
        const float across = ggx_alpha(take_axis(index, side));
        const float along = ggx_alpha(take_axis(index, side));
        return integrate({vec2(azimuth, sine_of(azimuth)) * sine_of(cosine), cosine}, {along, across}, 128, 1,
                         reflected);
    });
    return table;
}

std::span<const float> glass_albedo_table() {
    constexpr uint32_t side = glass_table_side;
    static const std::vector<float> table = tabulate(side * side * side, [](uint32_t index) {
        const float cosine = take_cosine(index, side);
        const float alpha = ggx_alpha(take_axis(index, side));
        const float contrast = (take_axis(index, side) - 0.5f) * glass_table_contrasts;
        const float eta = (1 + contrast) / (1 - contrast);
        const auto kept = [&](vec3 to_eye, vec3 facet, const auto& unshadowed) {
            const float share = boundary_reflectance(vec3(square(contrast)), 1, dot(to_eye, facet), eta).x;
            return mix(unshadowed(-refracted(to_eye, facet, eta)), unshadowed(mirror(to_eye, facet)), share);
        };
        return integrate({sine_of(cosine), 0, cosine}, vec2(alpha), 128, 0.5f, kept);
    });
    return table;
}

std::span<const float> sheen_albedo_table() {
    constexpr uint32_t side = sheen_table_side;
    constexpr int steps = 20;
    static const std::vector<float> table = tabulate(side * side, [](uint32_t index) {
        const float cosine = take_cosine(index, side);
        const float alpha = sheen_alpha(take_axis(index, side));
        const float eye_masking = sheen_masking(cosine, alpha);
        float sum = 0;
        // The lobe lies near the horizon, so the rings crowd there.
        for (int ring = 0; ring < steps; ++ring) {
            const float root = (static_cast<float>(ring) + 0.5f) / steps;
            const float weight = 2 * root / (eye_masking + sheen_masking(root * root, alpha));
            for (int sector = 0; sector < steps; ++sector) {
                const vec3 to_light(on_circle((static_cast<float>(sector) + 0.5f) / (2 * steps)) * sine_of(root * root),
                                    root * root);
                sum += weight * sheen_distribution(normalize(to_light + vec3(sine_of(cosine), 0, cosine)).z, alpha);
            }
        }
        return sum * 2 * pi / (4 * cosine * steps * steps);
    });
    return table;
}

}  // namespace candela::shading
