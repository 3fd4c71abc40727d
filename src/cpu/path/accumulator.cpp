#include "cpu/path/accumulator.h"

#include <numeric>

namespace candela {

using shading::average;

Accumulator::Accumulator(uvec2 size, Layers layers, float exposure)
    : exposure_(exposure),
      columns_(divide_up(size.x, block_side)),
      samples_(size_t{columns_} * divide_up(size.y, block_side)) {
    film_.lit = Image<vec4>(size);
    if (layers.unlit) film_.unlit = Image<vec4>(size);
    if (layers.guides) film_.albedo = film_.normal = Image<vec3>(size);
    if (layers.noise) moments_ = Image<vec2>(size);
}

// In Morton's order, so that neighbouring slots hold neighbouring rays.
template <class Visit>
void Accumulator::for_each_pixel(uint32_t block, const Visit& visit) const {
    const auto even_bits = [](uint32_t i) { return (i & 1) | (i >> 1 & 2) | (i >> 2 & 4); };
    for (uint32_t i = 0; i < block_pixels; ++i) {
        const uint32_t x = block % columns_ * block_side + even_bits(i);
        const uint32_t y = block / columns_ * block_side + even_bits(i >> 1);
        if (x < film_.lit.width() && y < film_.lit.height()) visit(x, y);
    }
}

double Accumulator::mean_samples() const {
    return std::accumulate(samples_.begin(), samples_.end(), 0.0) / static_cast<double>(samples_.size());
}

void Accumulator::start(std::span<const uint32_t> blocks, uint32_t count, Wave& wave) const {
    wave.count = 0;
    for (const uint32_t block : blocks) {
        // A mean of roots is little moved by a firefly, or by a bright neighbour.
        float roots = 0;
        for_each_pixel(block, [&](uint32_t x, uint32_t y) { roots += shading::safe_sqrt(average(film_.lit[x, y])); });
        const float level = shading::square(roots / block_pixels);
        for_each_pixel(block, [&](uint32_t x, uint32_t y) {
            for (uint32_t i = 0; i < count; ++i) wave.starts[wave.count++] = {x, y, samples_[block] + i, level};
        });
    }
}

void Accumulator::add(std::span<const uint32_t> blocks, uint32_t count, const Wave& wave) {
    size_t slot = 0;
    for (const uint32_t block : blocks) {
        samples_[block] += count;
        const float share = static_cast<float>(count) / static_cast<float>(samples_[block]);
        const auto blend = [&]<class Pixel>(Image<Pixel>& image, uint32_t x, uint32_t y, const Pixel& sum) {
            if (!image.empty()) image[x, y] += (sum / static_cast<float>(count) - image[x, y]) * share;
        };
        for_each_pixel(block, [&](uint32_t x, uint32_t y) {
            std::array<vec4, 3> layers{};
            Guide guide{};
            vec2 moments(0);
            for (const size_t end = slot + count; slot < end; ++slot) {
                const Sample& sample = wave.samples[slot];
                const float brightness = average(sample.radiance);
                layers[static_cast<size_t>(sample.layer)] += vec4(brightness < 1e30f ? sample.radiance : vec3(0), 1);
                if (!moments_.empty()) {
                    // Past a few times white, more light changes little on the display.
                    const float shown =
                        std::min(8.0f, sample.layer == Sample::Layer::lit ? brightness * exposure_ : brightness);
                    moments += vec2(shown, shown * shown);
                }
                if (!film_.albedo.empty())
                    guide = {guide.albedo + wave.guides[slot].albedo, guide.normal + wave.guides[slot].normal};
            }
            blend(film_.lit, x, y, layers[static_cast<size_t>(Sample::Layer::lit)]);
            blend(film_.unlit, x, y, layers[static_cast<size_t>(Sample::Layer::unlit)]);
            blend(film_.albedo, x, y, guide.albedo);
            blend(film_.normal, x, y, guide.normal);
            blend(moments_, x, y, moments);
        });
    }
}

float Accumulator::noise(uint32_t block) const {
    float sum = 0;
    float pixels = 0;
    for_each_pixel(block, [&](uint32_t x, uint32_t y) {
        const vec2 moments = moments_[x, y];
        // The slope of a display that shows about the root of m / (1 + m / 2).
        const float slope_squared = 0.25f / ((moments.x + 0.02f) * std::pow(1 + moments.x / 2, 3.0f));
        sum += std::max(moments.y - moments.x * moments.x, 0.0f) * slope_squared;
        ++pixels;
    });
    return std::sqrt(sum / (pixels * static_cast<float>(samples_[block])));
}

}  // namespace candela
