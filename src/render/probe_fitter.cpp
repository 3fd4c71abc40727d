#include "render/probe_fitter.h"

#include <algorithm>
#include <numeric>
#include <ranges>

#include "core/parallel.h"

namespace candela {
namespace {

using namespace shading;

constexpr uint32_t sides = 6;  // +X, -X, +Y and so on.

// In spacings: a little more than the diagonal of a cell.
constexpr float farthest = 2;

// One ray may bring at most this many times its probe's mean.
constexpr float most_outlying = 48;

vec3 texel_direction(size_t texel, uint32_t side) {
    return direction_from_octahedron(vec2(texel % side, texel / side) / static_cast<float>(side - 1));
}

// The mean over each ray's share of the sphere, less any sun, which is drawn as a light.
std::array<vec3, ProbeFitter::rays> environment_along_rays(const RenderScene& scene) {
    constexpr uint32_t samples = 64;
    const Tables tables = scene.tables();
    const float ceiling = scene.environment_ceiling();
    std::array<vec3, ProbeFitter::rays> means{};
    std::array<vec3, samples> cone{};
    for (uint32_t i = 0; i < samples; ++i)
        cone[i] = cosine_direction(random_2d(start_sequence(0, i, 0), 0) * vec2(4.0f / ProbeFitter::rays, 1));
    parallel_for(means.size(), [&](size_t ray) {
        const Basis basis = basis_around(ProbeFitter::direction(ray));
        for (const vec3& direction : cone) {
            const vec3 radiance = environment_at(tables, map_from_direction(from_basis(basis, direction)));
            means[ray] += (under_ceiling(radiance, ceiling) + 1e-20f) / float{samples};
        }
    });
    return means;
}

// A value for each texel of light, padded to whole registers.
using LightRow = std::array<float, 52>;
static_assert(size_t{probe_light_side} * probe_light_side <= LightRow().size());

constexpr size_t distance_texels = size_t{probe_distance_side} * probe_distance_side;

// Each ray's share of a texel's lobe.
std::array<float, ProbeFitter::rays> shares_of(const vec3& toward, int sharpness) {
    const float least_cosine = std::pow(0.01f, 1.0f / static_cast<float>(sharpness));
    static const auto directions = std::views::iota(0u, ProbeFitter::rays) |
                                   std::views::transform(ProbeFitter::direction) | std::ranges::to<std::vector>();
    std::array<float, ProbeFitter::rays> shares{};
    for (size_t ray = 0; ray < shares.size(); ++ray) {
        const float cosine = glm::dot(directions[ray], toward);
        if (cosine >= least_cosine) shares[ray] = std::pow(cosine, static_cast<float>(sharpness));
    }
    const float total = std::reduce(shares.begin(), shares.end());
    for (float& share : shares) share /= total;
    return shares;
}

// What is the same for every probe of every scene.
struct Lobes {
    struct Share {
        uint32_t texel;
        float share;
    };

    Lobes() {
        for (size_t texel = 0; texel < size_t{probe_light_side} * probe_light_side; ++texel) {
            const vec3 normal = normals.emplace_back(texel_direction(texel, probe_light_side));
            for (const auto [ray, share] : std::views::enumerate(shares_of(normal, 1))) light[ray][texel] = share;
        }
        for (uint32_t texel = 0; texel < distance_texels; ++texel) {
            const vec3 toward = texel_direction(texel, probe_distance_side);
            for (const auto [ray, share] : std::views::enumerate(shares_of(toward, 40))) {
                if (share > 0) distance[ray].emplace_back(texel, share);
            }
            for (uint32_t side = 0; side < sides; ++side) {
                if (toward[static_cast<int>(side / 2)] * (side % 2 == 0 ? 1 : -1) > 0.999f)
                    sides_faced[texel] |= 1 << side;
            }
        }
    }

    std::vector<vec3> normals;
    std::array<LightRow, ProbeFitter::rays> light{};
    std::array<std::vector<Share>, ProbeFitter::rays> distance;
    // For each texel of distance, the bit of the neighbour that it looks straight at, if any.
    std::array<uint8_t, distance_texels> sides_faced{};
};

const Lobes& lobes() {
    static const Lobes made;
    return made;
}

// What each texel of light makes of value(ray). Most rays of a probe in the open have none.
template <class Value>
std::array<LightRow, 3> gather_rays(const Value& value) {
    const Lobes& known = lobes();
    std::array<LightRow, 3> sums{};
    for (size_t ray = 0; ray < ProbeFitter::rays; ++ray) {
        const vec3 own = value(ray);
        if (own == vec3(0)) continue;
        const LightRow shares = known.light[ray];
        for (int channel = 0; channel < 3; ++channel) {
            const float part = own[channel];
            for (size_t texel = 0; texel < shares.size(); ++texel) sums[channel][texel] += shares[texel] * part;
        }
    }
    return sums;
}

vec3 texel_of(const std::array<LightRow, 3>& rows, size_t texel) {
    return {rows[0][texel], rows[1][texel], rows[2][texel]};
}

}  // namespace

// A Fibonacci spiral.
vec3 ProbeFitter::direction(uint32_t ray) {
    const float height = 1 - (2 * static_cast<float>(ray) + 1) / rays;
    const vec2 around = on_circle(static_cast<float>(ray) * 0.618034f) * sine_of(height);
    return {around.x, height, around.y};
}

ProbeFitter::ProbeFitter(const RenderScene& scene, ProbeGrid grid)
    : grid_(std::move(grid)),
      spacing_(static_cast<float>(grid_.spacing * scene.space().scale)),
      environment_(environment_along_rays(scene)),
      probes_(grid_.count()) {
    const auto open = gather_rays([&](size_t ray) { return environment_[ray]; });
    for (size_t texel = 0; texel < light_texels; ++texel) unblocked_[texel] = texel_of(open, texel);
    grid_.distances.resize(grid_.count() * distance_texels);
}

void ProbeFitter::add(size_t probe, std::span<const Sighting, rays> found) {
    if (std::ranges::count_if(found, [](const Sighting& one) { return one.distance < 0; }) > rays / 4) return;
    probes_[probe].outside = true;
    add_distances(probe, found);

    float mean = 0;
    for (const Sighting& one : found) mean += (largest(one.radiance) + largest(one.glow) / (4 * pi)) / rays;
    const auto radiance = gather_rays([&](size_t ray) {
        const vec3& own = found[ray].radiance;
        return largest(own) > most_outlying * mean ? own * (most_outlying * mean / largest(own)) : own;
    });

    // The environment's share is a ratio, so it is exact wherever nothing is in the way, or everything is.
    const auto blocked = gather_rays([&](size_t ray) { return environment_[ray] * (1.0f - found[ray].clear); });
    std::array<Texel, light_texels>& light = probes_[probe].light;
    for (size_t texel = 0; texel < light_texels; ++texel)
        light[texel] = {glm::max(1.0f - texel_of(blocked, texel) / unblocked_[texel], 0.0f), texel_of(radiance, texel)};
    const std::span normals = lobes().normals;
    for (const Sighting& one : found) {
        if (one.glow == vec3(0)) continue;
        for (size_t texel = 0; texel < light_texels; ++texel)
            light[texel].radiance += one.glow * (saturate(glm::dot(one.to_glow, normals[texel])) / (pi * rays));
    }
}

void ProbeFitter::add_distances(size_t probe, std::span<const Sighting, rays> found) {
    const Lobes& known = lobes();
    // Of how far the rays fall short.
    std::array<vec2, distance_texels> moments{};
    for (size_t ray = 0; ray < rays; ++ray) {
        const float short_by = farthest - std::abs(found[ray].distance) / spacing_;
        if (short_by <= 0) continue;
        for (const auto [texel, share] : known.distance[ray])
            moments[texel] += vec2(short_by, square(short_by)) * share;
    }
    const uint32_t open = glm::packHalf2x16({farthest, 0});
    for (size_t texel = 0; texel < distance_texels; ++texel) {
        const vec2& own = moments[texel];
        const vec2 spread(std::max(farthest - own.x, 1e-4f), safe_sqrt(own.y - square(own.x)));
        grid_.distances[probe * distance_texels + texel] = own.x > 0 ? glm::packHalf2x16(spread) : open;
        if (spread.x - spread.y > 1.1f) probes_[probe].open_sides |= known.sides_faced[texel];
    }
}

std::optional<size_t> ProbeFitter::neighbour(size_t probe, uint32_t side) const {
    uvec3 cell = grid_.cell(probe);
    cell[static_cast<int>(side / 2)] += side % 2 == 0 ? 1 : -1;
    if (glm::any(glm::greaterThanEqual(cell, grid_.counts))) return std::nullopt;
    return (size_t{cell.z} * grid_.counts.y + cell.y) * grid_.counts.x + cell.x;
}

// Each probe takes in the neighbours that it sees, which lessens the noise.
void ProbeFitter::smooth() {
    const std::vector<Probe> before = probes_;
    parallel_for(probes_.size(), [&](size_t probe) {
        for (uint32_t side = 0; side < sides; ++side) {
            const std::optional<size_t> other = neighbour(probe, side);
            if (!other || !has(before[probe].open_sides, 1u << side) ||
                !has(before[*other].open_sides, 1u << (side ^ 1)))
                continue;
            for (size_t texel = 0; texel < light_texels; ++texel) {
                probes_[probe].light[texel].radiance +=
                    (before[*other].light[texel].radiance - before[probe].light[texel].radiance) / 7.0f;
            }
        }
    });
}

// Breadth first, from the probes that are outside.
void ProbeFitter::fill_solids() {
    std::vector<size_t> reached;
    for (size_t probe = 0; probe < probes_.size(); ++probe) {
        if (probes_[probe].outside) reached.push_back(probe);
    }
    for (size_t i = 0; i < reached.size(); ++i) {
        for (uint32_t side = 0; side < sides; ++side) {
            const std::optional<size_t> other = neighbour(reached[i], side);
            if (!other || probes_[*other].outside) continue;
            probes_[*other] = probes_[reached[i]];
            reached.push_back(*other);
        }
    }
}

ProbeGrid ProbeFitter::finish() {
    smooth();
    fill_solids();
    float brightest = 1e-20f;
    for (const Probe& probe : probes_) {
        for (const Texel& texel : probe.light) brightest = std::max(brightest, largest(texel.radiance));
    }
    grid_.brightness = brightest / 60000;
    grid_.light.resize(probes_.size() * light_texels);
    parallel_for(probes_.size(), [&](size_t probe) {
        for (size_t i = 0; i < light_texels; ++i) {
            const Texel& texel = probes_[probe].light[i];
            for (int channel = 0; channel < 3; ++channel) {
                grid_.light[probe * light_texels + i][channel] =
                    glm::packHalf2x16({texel.clear[channel], texel.radiance[channel] / grid_.brightness});
            }
        }
    });
    return std::move(grid_);
}

}  // namespace candela
