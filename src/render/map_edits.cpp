#include "render/map_edits.h"

#include <algorithm>
#include <vector>

#include "core/parallel.h"

namespace candela {
namespace {

constexpr float half_turn = glm::pi<float>();

int wrapped(int column, int width) { return (column % width + width) % width; }

// Of the texels at 0, 1, 2 and so on from the middle. They reach at most `most` away.
std::vector<float> bell(float deviation, int most) {
    std::vector<float> weights(1 + static_cast<size_t>(std::min(std::ceil(4 * deviation), static_cast<float>(most))),
                               1);
    for (size_t i = 1; i < weights.size(); ++i)
        weights[i] = std::exp(-0.5f * std::pow(static_cast<float>(i) / deviation, 2.0f));
    return weights;
}

// Each texel is the mean of those that have their middles within it.
Image<vec4> shrunk(const Image<vec4>& map, uvec2 size) {
    Image<vec4> small(size);
    const auto first = [&](size_t cell, int axis) { return (cell * map.size()[axis] + size[axis] / 2) / size[axis]; };
    parallel_for(size.y, [&](size_t y) {
        for (size_t x = 0; x < size.x; ++x) {
            vec4 sum(0);
            for (size_t row = first(y, 1); row < first(y + 1, 1); ++row) {
                for (size_t column = first(x, 0); column < first(x + 1, 0); ++column)
                    sum += vec4(vec3(mended(map[column, row])), 1);
            }
            small[x, y] = sum / sum.w;
        }
    });
    return small;
}

}  // namespace

Image<vec4> turned_map(Image<vec4> map, float angle, float strength) {
    if (angle == 0 && strength == 1) return map;
    const auto width = static_cast<int>(map.width());
    const float shift = angle / (2 * half_turn) * static_cast<float>(width);
    const auto whole = static_cast<int>(std::floor(shift));
    parallel_for(map.height(), [&](size_t y) {
        const std::vector<vec4> row(&map[0, y], &map[0, y] + width);
        const auto texel = [&](int x) { return mended(row[wrapped(x + whole, width)]); };
        for (int x = 0; x < width; ++x) map[x, y] = glm::mix(texel(x), texel(x + 1), glm::fract(shift)) * strength;
    });
    return map;
}

Image<vec4> blurred_map(const Image<vec4>& map, float angle) {
    const auto rows = static_cast<uint32_t>(std::clamp(6 * half_turn / angle, 64.0f, 1024.0f));
    const Image<vec4> small = shrunk(map, glm::min(map.size(), uvec2(2 * rows, rows)));
    const ivec2 size(small.size());
    const auto sine_at = [&](size_t y) {
        return std::sin(half_turn * (static_cast<float>(y) + 0.5f) / static_cast<float>(size.y));
    };
    const auto blur = [&](const auto& weights_at, const auto& texel) {
        Image<vec4> result(small.size());
        parallel_for(size.y, [&](size_t y) {
            const std::vector<float> weights = weights_at(y);
            const auto reach = static_cast<int>(weights.size()) - 1;
            for (int x = 0; x < size.x; ++x) {
                vec4 sum(0);
                for (int step = -reach; step <= reach; ++step)
                    sum += texel(x, static_cast<int>(y), step) * weights[std::abs(step)];
                result[x, y] = sum / sum.w;
            }
        });
        return result;
    };
    const vec2 deviation = vec2(size) * vec2(0.5f, 1) * (angle / half_turn);
    const Image<vec4> across = blur([&](size_t y) { return bell(deviation.x / sine_at(y), size.x / 2); },
                                    [&](int x, int y, int step) { return small[wrapped(x + step, size.x), y]; });
    // Past a pole, a column comes down the far side.
    return blur([&](size_t /*y*/) { return bell(deviation.y, size.y); },
                [&](int x, int y, int step) {
                    const int row = wrapped(y + step, 2 * size.y);
                    return row < size.y ? across[x, row] : across[(x + size.x / 2) % size.x, 2 * size.y - 1 - row];
                });
}

}  // namespace candela
