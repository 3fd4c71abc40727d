#include "shading/albedo_tables.h"

#include <vector>

#include "shading/scalar.h"

namespace candela::shading {
namespace {

// The mean of what `kept` says of each facet that the eye sees, at one entry of a table.
template <class Kept>
auto integrate(uint32_t column, uint32_t row, uint32_t side, uint32_t samples, const Kept& kept) {
    const float cos_eye = std::max(square(static_cast<float>(column) / static_cast<float>(side - 1)), 1e-3f);
    const float alpha = ggx_alpha(static_cast<float>(row) / static_cast<float>(side - 1));
    const vec3 to_eye(sine_of(cos_eye), 0, cos_eye);
    const float masking = ggx_masking(cos_eye, alpha);
    const auto unshadowed = [&](float cos_light) {
        return cos_light > 0 ? (masking + 0.5f) / (masking + ggx_masking(cos_light, alpha)) : 0.0f;
    };
    decltype(kept(to_eye, to_eye, unshadowed)) sum{};
    for (uint32_t i = 0; i < samples; ++i) {
        // The loss lies in the steep facets at the end of the first axis, so the points crowd there.
        const float rest = (static_cast<float>(i) + 0.5f) / static_cast<float>(samples);
        const vec2 u(1 - rest * rest, 0.5f * unit_from_reversed(i) + 0.25f / static_cast<float>(samples));
        sum += 2 * rest * kept(to_eye, ggx_visible_facet(to_eye, alpha, u), unshadowed);
    }
    return sum / static_cast<float>(samples);
}

}  // namespace

std::span<const vec2> ggx_albedo_table() {
    static const std::vector<vec2> table = [] {
        const auto kept = [](vec3 to_eye, vec3 facet, const auto& unshadowed) {
            const float grazing = schlick(dot(to_eye, facet));
            return vec2(1 - grazing, grazing) * unshadowed(mirror(to_eye, facet).z);
        };
        constexpr uint32_t side = ggx_table_side;
        std::vector<vec2> values(size_t{side} * side);
        for (uint32_t i = 0; i < values.size(); ++i) values[i] = integrate(i % side, i / side, side, 256, kept);
        return values;
    }();
    return table;
}

std::span<const float> glass_albedo_table() {
    static const std::vector<float> table = [] {
        constexpr uint32_t side = glass_table_side;
        std::vector<float> values(size_t{side} * side * side);
        for (uint32_t i = 0; i < values.size(); ++i) {
            const uint32_t sheet = i / (side * side);
            const float contrast = (static_cast<float>(sheet) / (side - 1) - 0.5f) * glass_table_contrasts;
            const float eta = (1 + contrast) / (1 - contrast);
            const auto kept = [&](vec3 to_eye, vec3 facet, const auto& unshadowed) {
                const float reflected = boundary_reflectance(vec3(square(contrast)), 1, dot(to_eye, facet), eta).x;
                return mix(unshadowed(-refracted(to_eye, facet, eta).z), unshadowed(mirror(to_eye, facet).z),
                           reflected);
            };
            values[i] = integrate(i % side, i / side % side, side, 128, kept);
        }
        return values;
    }();
    return table;
}

}  // namespace candela::shading
