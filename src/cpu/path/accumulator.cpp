#include "cpu/path/accumulator.h"

#include <numeric>

#include "core/memory.h"

namespace candela {

using namespace shading;

Accumulator::Accumulator(const Tracing& job, bool unlit) : exposure_(job.exposure), columns_(blocks_of(job.size).x) {
    const uvec2 size(job.size);
    const bool has_unlit = unlit || traces(job, tracing_ground);
    // One layer more is for the picture that is made of them.
    const int layers = 2 + (has_unlit ? 1 : 0) + (traces(job, tracing_guides) ? 2 : 0);
    check_memory(static_cast<double>(sizeof(vec4) * layers * size.x * size.y), "a picture of this size");
    film_.lit = Image<vec4>(size);
    if (has_unlit) film_.unlit = Image<vec4>(size);
    if (traces(job, tracing_guides)) film_.albedo = film_.normal = Image<vec4>(size);
    if (traces(job, tracing_noise)) moments_ = Image<vec2>(size);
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

void Accumulator::start(std::span<const uint32_t> blocks, const SampleRounds& round, Wave& wave) const {
    wave.count = 0;
    for (const uint32_t block : blocks) {
        float roots = 0;
        for_each_pixel(block, [&](uint32_t x, uint32_t y) { roots += root_brightness(film_.lit[x, y]); });
        const float level = square(roots / block_pixels);
        for_each_pixel(block, [&](uint32_t x, uint32_t y) {
            for (uint32_t i = 0; i < round.count(); ++i) wave.starts[wave.count++] = {x, y, round.done() + i, level};
        });
    }
}

void Accumulator::add(std::span<const uint32_t> blocks, const SampleRounds& round, const Wave& wave) {
    const auto count = static_cast<float>(round.count());
    const float share = count / static_cast<float>(round.done() + round.count());
    size_t slot = 0;
    const auto add_pixel = [&](uint32_t x, uint32_t y) {
        Deposit sum{};
        Guide guide{};
        for (const size_t end = slot + round.count(); slot < end; ++slot) {
            add_deposit(sum, wave.samples[slot].radiance, wave.samples[slot].layer, exposure_);
            if (!film_.albedo.empty())
                guide = {guide.albedo + wave.guides[slot].albedo, guide.normal + wave.guides[slot].normal};
        }
        const auto blend = [&]<class Pixel>(Image<Pixel>& image, const Pixel& total) {
            if (!image.empty()) image[x, y] += (total / count - image[x, y]) * share;
        };
        blend(film_.lit, sum.lit);
        blend(film_.unlit, sum.unlit);
        blend(film_.albedo, vec4(guide.albedo, sum.shadow));
        blend(film_.normal, vec4(guide.normal, 0));
        blend(moments_, sum.moments);
    };
    for (const uint32_t block : blocks) for_each_pixel(block, add_pixel);
}

float Accumulator::variance(uint32_t block) const {
    float sum = 0;
    float pixels = 0;
    for_each_pixel(block, [&](uint32_t x, uint32_t y) {
        sum += shown_variance(moments_[x, y]);
        ++pixels;
    });
    return sum / pixels;
}

}  // namespace candela
