#include "runtime/edit/grid.h"

namespace candela {
namespace {

// The grid fades out in this many rings.
constexpr int rings = 4;

class GridCutter {
public:
    GridCutter(const Viewport& viewport, Queries& queries, double points_per_ray)
        : viewport_(viewport), queries_(queries), points_per_ray_(points_per_ray) {}

    void add(const Segment& whole, Rgba8 colour) {
        const std::optional<Segment> seen = viewport_.clip(whole);
        if (!seen) return;
        const dvec3 from = seen->front();
        const dvec3 to = seen->back();
        const double length =
            glm::distance(viewport_.project(from).value_or(dvec2(0)), viewport_.project(to).value_or(dvec2(0)));
        const int steps = static_cast<int>(std::ceil(length / points_per_ray_));
        // The steps are even in the view.
        const double ratio = viewport_.span_at(from) / viewport_.span_at(to);
        const auto at = [&](double step) { return glm::mix(from, to, step * ratio / (step * ratio + steps - step)); };
        int first = 0;
        for (int step = 0; step <= steps; ++step) {
            if (step < steps && shows(at(step + 0.5))) continue;
            if (step > first) lines.push_back({{at(first), at(step)}, colour});
            first = step + 1;
        }
    }

    std::vector<GridLine> lines;

private:
    // A floor that it lies on doesn't hide it.
    bool shows(const dvec3& place) {
        const WorldRay ray = viewport_.ray_to(place);
        return !queries_.cast(ray.origin, ray.direction, 0.998 * glm::distance(ray.origin, place));
    }

    const Viewport& viewport_;
    Queries& queries_;
    double points_per_ray_;
};

}  // namespace

std::vector<GridLine> visible_grid(const Viewport& viewport, const dvec3& target, Queries& queries,
                                   double points_per_ray) {
    const double size =
        std::max(viewport.span_at(target) * viewport.size().y, std::abs(viewport.camera().world_from_view[3].y));
    if (!(size > 0)) return {};
    const double spacing = std::pow(10, std::floor(std::log10(size / 2.5)));
    const double radius = 1.3 * size;
    GridCutter cutter(viewport, queries, points_per_ray);
    for (const int along : {0, 2}) {
        const int across = 2 - along;
        const int count = static_cast<int>(radius / spacing) + 1;
        for (int i = -count; i <= count; ++i) {
            const double number = std::round(target[across] / spacing) + i;
            const double offset = number * spacing - target[across];
            const auto at = [&](double distance) {
                dvec3 place(0);
                place[across] = number * spacing;
                place[along] = target[along] + distance;
                return place;
            };
            Rgba8 colour = number == 0 ? axis_colours[along] : Rgba8(215);
            const int strongest = number == 0 ? 200 : std::fmod(number, 10) == 0 ? 110 : 56;
            double inner = 0;
            for (int ring = 0; ring < rings; ++ring) {
                const double reach = radius * (ring + 2) / (rings + 1);
                if (reach <= std::abs(offset)) continue;
                const double outer = std::sqrt(reach * reach - offset * offset);
                colour.a = static_cast<uint8_t>(strongest * (rings - ring) / rings);
                for (const double side : {-1.0, 1.0}) cutter.add({at(side * inner), at(side * outer)}, colour);
                inner = outer;
            }
        }
    }
    std::ranges::sort(cutter.lines, {}, [](const GridLine& line) { return std::bit_cast<uint32_t>(line.colour); });
    return std::move(cutter.lines);
}

void draw_grid(Drawing& drawing, const Viewport& viewport, std::span<const GridLine> grid,
               std::span<const Rgba8> picture) {
    constexpr size_t samples = 101;
    size_t light = 0;
    for (size_t i = 0; i < samples; ++i)
        light += picture[picture.size() * (samples + i) / (2 * samples)].g > 150 ? 1 : 0;
    for (const GridLine& line : grid) {
        const Rgba8 colour =
            line.colour.r == line.colour.g && light > samples / 2 ? Rgba8(40, 40, 40, line.colour.a) : line.colour;
        if (drawing.lines.empty() || drawing.lines.back().colour != colour) drawing.lines.push_back({colour});
        drawing.add(viewport, line.segment);
    }
}

}  // namespace candela
