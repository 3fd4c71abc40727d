#include "io/mesh/weld.h"

#include <meshoptimizer.h>

namespace candela {

Welded weld(std::span<const vec3> positions, const std::function<bool(size_t, size_t)>& alike) {
    const size_t count = positions.size();
    constexpr size_t run = 3 << 16;
    Welded welded{std::vector<uint32_t>(count)};
    for (size_t first = 0; first < count; first += run) {
        const std::span numbers = std::span(welded.numbers).subspan(first, std::min(run, count - first));
        const size_t before = welded.sources.size();
        const float* start = &positions[first].x;
        const size_t found = meshopt_generateVertexRemapCustom(
            numbers.data(), nullptr, numbers.size(), start, numbers.size(), sizeof(vec3),
            [&](unsigned a, unsigned b) { return alike(first + a, first + b); });
        welded.sources.resize(before + found);
        for (const auto [i, number] : std::views::enumerate(numbers))
            welded.sources[number += before] = static_cast<uint32_t>(first + i);
    }
    return welded;
}

}  // namespace candela
