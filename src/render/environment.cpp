#include "render/environment.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "core/parallel.h"
#include "core/profile.h"
#include "render/map_edits.h"

namespace candela {
namespace {

using shading::luminance, shading::pi;

vec3 texel_direction(uvec2 size, size_t x, size_t y) {
    return shading::direction_from_map((vec2(x, y) + 0.5f) / vec2(size));
}

float row_sine(size_t row, size_t rows) {
    return std::sin(pi * (static_cast<float>(row) + 0.5f) / static_cast<float>(rows));
}

template <class Radiance>
Image<vec4> bake(uvec2 size, const Radiance& radiance) {
    Image<vec4> map(size);
    parallel_for(size.y, [&](size_t y) {
        for (size_t x = 0; x < size.x; ++x) map[x, y] = vec4(radiance(texel_direction(size, x, y)), 1);
    });
    return map;
}

// The mean over one cell of a row of texels under linear filtering. A sun's skirt must be aimed at as well as
// its core, or rays that find it by chance become fireflies.
template <class Texel>
float cell_mean(size_t cell, uint32_t cells, uint32_t texels, const Texel& texel) {
    const auto under_tent = [](float x) {
        x = std::clamp(x, -1.0f, 1.0f);
        return x - 0.5f * x * std::abs(x);
    };
    const float width = static_cast<float>(texels) / static_cast<float>(cells);
    const float low = static_cast<float>(cell) * width - 0.5f;
    float sum = 0;
    for (int i = static_cast<int>(std::floor(low)); i <= static_cast<int>(std::ceil(low + width)); ++i) {
        const float from = low - static_cast<float>(i);
        sum += texel(i) * (under_tent(from + width) - under_tent(from));
    }
    return sum / width;
}

Image<float> cell_brightness(const Image<vec4>& map, uvec2 cells) {
    const ivec2 size(map.size());
    Image<float> narrow({cells.x, map.height()});
    parallel_for(map.height(), [&](size_t y) {
        const auto texel = [&](int x) { return shading::average(map[(x + size.x) % size.x, y]); };
        for (size_t x = 0; x < cells.x; ++x) narrow[x, y] = cell_mean(x, cells.x, map.width(), texel);
    });
    Image<float> brightness(cells);
    parallel_for(cells.y, [&](size_t y) {
        for (size_t x = 0; x < cells.x; ++x) {
            const auto texel = [&](int row) { return narrow[x, std::clamp(row, 0, size.y - 1)]; };
            brightness[x, y] = cell_mean(y, cells.y, map.height(), texel);
        }
    });
    return brightness;
}

// Turns weights, which follow a leading 0, into a running sum that ends at 1. It gives their total.
float accumulate(std::span<float> sums) {
    double total = 0;
    for (float& sum : sums) sum = static_cast<float>(total += sum);
    for (float& sum : sums) sum = total > 0 ? sum / static_cast<float>(total) : 0;
    sums.back() = 1;
    return static_cast<float>(total);
}

// The mean over the sphere of value(x, y).
template <class Value>
double sphere_mean(uvec2 size, const Value& value) {
    double sum = 0;
    double area = 0;
    for (size_t y = 0; y < size.y; ++y) {
        double row = 0;
        for (size_t x = 0; x < size.x; ++x) row += value(x, y);
        sum += row * row_sine(y, size.y);
        area += static_cast<double>(size.x) * row_sine(y, size.y);
    }
    return sum / area;
}

}  // namespace

// Rays aim only at what is brighter than the mean, since scattered rays find the rest as well
// (Karlik et al., "MIS Compensation", 2019).
Environment::Environment(Image<vec4> map, Image<vec4> as_seen) : radiance(std::move(map)), seen(std::move(as_seen)) {
    const Zone zone("environment");
    for (vec4& texel : radiance.pixels()) texel = mended(texel);

    const uvec2 grid(std::min(std::bit_ceil(radiance.width()), 1024u),
                     std::min(std::bit_ceil(radiance.height()), 512u));
    const Image<float> brightness = cell_brightness(radiance, grid);
    const auto mean = static_cast<float>(sphere_mean(grid, [&](size_t x, size_t y) { return brightness[x, y]; }));
    const auto excess = [&](size_t x, size_t y) { return std::max(brightness[x, y] - mean, 0.0f); };
    if (sphere_mean(grid, excess) <= 0.05 * mean) return;

    cells = grid;
    rows.resize(cells.y + 1);
    columns.resize(size_t{cells.x + 1} * cells.y);
    parallel_for(cells.y, [&](size_t y) {
        const std::span row = std::span(columns).subspan(y * (cells.x + 1), cells.x + 1);
        for (size_t x = 0; x < cells.x; ++x) row[x + 1] = excess(x, y);
        rows[y + 1] = accumulate(row) * row_sine(y, cells.y);
    });
    accumulate(rows);
}

void Environment::bind(shading::Tables& tables) const {
    tables.environment = radiance.pixels().data();
    tables.environment_size = radiance.size();
    tables.environment_rows = rows.data();
    tables.environment_columns = columns.data();
    tables.environment_cells = cells;
}

Image<vec4> studio_map(float azimuth) {
    const mat3 studio_from_world = glm::mat3_cast(glm::angleAxis(-azimuth, vec3(0, 1, 0)));
    return bake({512, 256}, [&](vec3 direction) { return shading::studio_radiance(studio_from_world * direction); });
}

Image<vec4> sky_map(const shading::SunRecord& sun, float strength, const shading::CloudRecord& clouds) {
    const auto clear = [&](vec3 direction) {
        return shading::sky_radiance(direction, sun.to_sun) * (luminance(sun.illuminance) * strength);
    };
    const vec3 overhead = clear({0, 1, 0});
    return bake({256, 128}, [&](vec3 direction) {
        if (clouds.steps == 0) return clear(direction);
        const vec4 cover = shading::look_at_clouds(clouds, sun, direction, overhead, 0.5f);
        return vec3(cover) + clear(direction) * cover.w;
    });
}

std::optional<PaintedSun> find_sun(const Image<vec4>& map) {
    const uvec2 size = map.size();
    const auto mean = static_cast<float>(sphere_mean(size, [&](size_t x, size_t y) { return luminance(map[x, y]); }));
    const float ceiling = 40 * mean;
    vec3 illuminance(0);
    vec3 pull(0);
    for (size_t y = 0; y < size.y; ++y) {
        const float solid_angle = 2 * pi * pi * row_sine(y, size.y) / static_cast<float>(size.x * size.y);
        for (size_t x = 0; x < size.x; ++x) {
            const float level = luminance(map[x, y]);
            if (level <= ceiling) continue;
            illuminance += vec3(map[x, y]) * ((1 - ceiling / level) * solid_angle);
            pull += texel_direction(size, x, y) * ((level - ceiling) * solid_angle);
        }
    }
    const float lux = luminance(illuminance);
    if (lux <= 0.1f * 4 * pi * mean || glm::length(pull) < 0.99f * lux) return std::nullopt;
    return PaintedSun{{glm::normalize(pull), illuminance, std::max(2 - 2 * glm::length(pull) / lux, 1e-5f)}, ceiling};
}

}  // namespace candela
