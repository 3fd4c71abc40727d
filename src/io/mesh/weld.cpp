#include "io/mesh/weld.h"

#include <meshoptimizer.h>

namespace candela {

Welded weld(const vec3* positions, size_t count, size_t stride, const std::function<bool(size_t, size_t)>& alike) {
    constexpr size_t run = 3 << 16;
    Welded welded{std::vector<uint32_t>(count)};
    for (size_t first = 0; first < count; first += run) {
        const std::span numbers = std::span(welded.numbers).subspan(first, std::min(run, count - first));
        const size_t before = welded.sources.size();
        const float* start = &positions->x + first * stride / sizeof(float);
        const size_t found =
            meshopt_generateVertexRemapCustom(numbers.data(), nullptr, numbers.size(), start, numbers.size(), stride,
                                              [&](unsigned a, unsigned b) { return alike(first + a, first + b); });
        welded.sources.resize(before + found);
        for (const auto [i, number] : std::views::enumerate(numbers))
            welded.sources[number += before] = static_cast<uint32_t>(first + i);
    }
    return welded;
}

}  // namespace candela
