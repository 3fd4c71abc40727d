#include "render/probe_fitter.h"

#include <algorithm>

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
    for (uint32_t ray = 0; ray < means.size(); ++ray) {
        const Basis basis = basis_around(ProbeFitter::direction(ray));
        for (uint32_t i = 0; i < samples; ++i) {
            const vec2 u = random_2d(start_sequence(0, i, 0), 0) * vec2(4.0f / ProbeFitter::rays, 1);
            const vec3 radiance = environment_at(tables, map_from_direction(from_basis(basis, cosine_direction(u))));
            means[ray] += (under_ceiling(radiance, ceiling) + 1e-20f) / float{samples};
        }
    }
    return means;
}

}  // namespace

// A Fibonacci spiral.
vec3 ProbeFitter::direction(uint32_t ray) {
    const float height = 1 - (2 * static_cast<float>(ray) + 1) / rays;
    const vec2 around = on_circle(static_cast<float>(ray) * 0.618034f) * sine_of(height);
    return {around.x, height, around.y};
}

std::vector<std::vector<ProbeFitter::Weight>> ProbeFitter::weigh_rays(uint32_t side, float sharpness) {
    std::vector<std::vector<Weight>> texels(size_t{side} * side);
    for (size_t texel = 0; texel < texels.size(); ++texel) {
        float total = 0;
        for (uint32_t ray = 0; ray < rays; ++ray) {
            const float weight = std::pow(saturate(glm::dot(direction(ray), texel_direction(texel, side))), sharpness);
            if (weight < 0.01f) continue;
            texels[texel].push_back({ray, weight});
            total += weight;
        }
        for (Weight& weight : texels[texel]) weight.share /= total;
    }
    return texels;
}

ProbeFitter::ProbeFitter(const RenderScene& scene, ProbeGrid grid)
    : grid_(std::move(grid)),
      spacing_(static_cast<float>(grid_.spacing * scene.space().scale)),
      environment_(environment_along_rays(scene)),
      light_weights_(weigh_rays(probe_light_side, 1)),
      distance_weights_(weigh_rays(probe_distance_side, 40)),
      probes_(grid_.count()) {
    for (size_t texel = 0; texel < light_texels; ++texel) normals_[texel] = texel_direction(texel, probe_light_side);
    for (size_t texel = 0; texel < sides_faced_.size(); ++texel) {
        const vec3 toward = texel_direction(texel, probe_distance_side);
        for (uint32_t side = 0; side < sides; ++side) {
            if (toward[static_cast<int>(side / 2)] * (side % 2 == 0 ? 1 : -1) > 0.999f)
                sides_faced_[texel] |= 1 << side;
        }
    }
    grid_.distances.resize(grid_.count() * distance_weights_.size());
}

void ProbeFitter::add(size_t probe, std::span<const Sighting, rays> found) {
    if (std::ranges::count_if(found, [](const Sighting& one) { return one.distance < 0; }) > rays / 4) return;
    probes_[probe].outside = true;
    add_distances(probe, found);

    float mean = 0;
    for (const Sighting& one : found) mean += (largest(one.radiance) + largest(one.glow) / (4 * pi)) / rays;
    std::array<vec3, rays> radiances{};
    std::ranges::transform(found, radiances.begin(), [&](const Sighting& one) {
        return one.radiance * std::min(1.0f, most_outlying * mean / std::max(largest(one.radiance), 1e-30f));
    });

    // The environment's share is a ratio, so it is exact wherever nothing is in the way.
    std::array<Texel, light_texels>& light = probes_[probe].light;
    for (size_t texel = 0; texel < light_texels; ++texel) {
        vec3 unblocked(0);
        for (const auto [ray, share] : light_weights_[texel]) {
            unblocked += environment_[ray] * share;
            light[texel].clear += environment_[ray] * share * found[ray].clear;
            light[texel].radiance += radiances[ray] * share;
        }
        light[texel].clear /= unblocked;
    }
    for (const Sighting& one : found) {
        for (size_t texel = 0; texel < light_texels && one.glow != vec3(0); ++texel)
            light[texel].radiance += one.glow * (saturate(glm::dot(one.to_glow, normals_[texel])) / (pi * rays));
    }
}

void ProbeFitter::add_distances(size_t probe, std::span<const Sighting, rays> found) {
    for (size_t texel = 0; texel < distance_weights_.size(); ++texel) {
        vec2 moments(0);
        for (const auto [ray, share] : distance_weights_[texel]) {
            const float distance = std::min(std::abs(found[ray].distance) / spacing_, farthest);
            moments += vec2(distance, square(distance)) * share;
        }
        const vec2 spread(moments.x, safe_sqrt(moments.y - square(moments.x)));
        grid_.distances[probe * distance_weights_.size() + texel] = glm::packHalf2x16(spread);

        if (spread.x - spread.y > 1.1f) probes_[probe].open_sides |= sides_faced_[texel];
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
