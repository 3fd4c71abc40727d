#include "cpu/raster/bins.h"

#include <atomic>
#include <numeric>

#include "core/limits.h"
#include "core/parallel.h"

namespace candela {
namespace {

using namespace shading;

constexpr size_t clusters_a_run = 1024;
constexpr size_t most_rows = limits::image_side / tile_side;

class Culler {
public:
    Culler(const View& view, uvec2 size, float lod_error, Wanted wanted)
        : view_(view),
          size_(size),
          parallel_(view.orthographic != 0),
          shadow_(wanted == Wanted::shadows),
          kind_(wanted == Wanted::layers ? instance_see_through : instance_solid),
          tolerance_(detail_tolerance(view, lod_error, shadow_, size.y)) {}

    // A simpler cluster keeps to the mesh's own vertices, so the sphere holds every level.
    [[nodiscard]] bool may_show(const InstanceRecord& instance, const vec4& sphere) const {
        return has(instance.flags, kind_) &&
               is_in_frustum(view_, parallel_, size_, in_view(view_, sphere), with_rounding(sphere, sphere.w));
    }

    [[nodiscard]] std::optional<Listed> list(const InstanceRecord& instance, uint32_t number) const {
        const ClusterRecord& cluster = instance.clusters[number - instance.first_cluster];
        const mat4x3& matrix = instance.render_from_mesh;
        if (!is_fine_enough(view_, parallel_, tolerance_, matrix, instance.stretch, cluster.own) ||
            is_fine_enough(view_, parallel_, tolerance_, matrix, instance.stretch, cluster.coarser))
            return std::nullopt;
        const vec3 centre = matrix * vec4(cluster.centre, 1);
        const float radius = with_rounding(centre, cluster.radius * instance.stretch);
        const vec3 seen = in_view(view_, centre);
        if (!is_in_frustum(view_, parallel_, size_, seen, radius)) return std::nullopt;
        if (!shadow_ && has_cone(instance.flags, cluster) &&
            faces_away(view_, cluster, glm::normalize(instance.normal_matrix * cluster.cone_axis), centre, radius))
            return std::nullopt;

        const float nearest = seen.z - radius;
        const uvec4 box =
            parallel_ || nearest > view_.near ? pixels_around(view_, size_, seen, radius) : uvec4(0, 0, size_ - 1.0f);
        const float nearness = parallel_ ? view_.far - nearest : 1 / std::max(nearest, view_.near);
        return Listed{number, 1.0001f * nearness, {box.x, box.y}, {box.z, box.w}};
    }

private:
    static float with_rounding(const vec3& centre, float radius) { return radius + 1e-6f * largest(glm::abs(centre)); }

    const View& view_;
    vec2 size_;
    bool parallel_;
    bool shadow_;
    uint32_t kind_;
    float tolerance_;
};

// `loads` are the tiles' counts of clusters. The plan is the same for any number of threads.
std::span<Stint> plan_stints(std::span<const uint32_t> loads, uvec2 size, Arena& arena) {
    constexpr uint32_t strip = 16;  // The widest register.
    const size_t crowded = std::max<size_t>(std::reduce(loads.begin(), loads.end(), size_t{0}) / 64, 256);
    const std::span<Stint> stints = arena.take<Stint>(loads.size() * (tile_side / strip));
    const uint32_t columns = tiles_of(size).x;
    size_t count = 0;
    for (uint32_t tile = 0; tile < loads.size(); ++tile) {
        const uvec2 origin = uvec2(tile % columns, tile / columns) * tile_side;
        const uint32_t width = loads[tile] > crowded ? strip : tile_side;
        for (uint32_t x = origin.x; x < std::min(origin.x + tile_side, size.x); x += width)
            stints[count++] = {{x, origin.y}, width, loads[tile]};
    }
    std::ranges::sort(stints.first(count), {}, [](const Stint& stint) {
        return std::tuple(std::countl_zero(stint.clusters), stint.origin.y, stint.origin.x);
    });
    return stints.first(count);
}

}  // namespace

Bins bin_clusters(const RasterFrame& frame, std::span<const vec4> spheres, const View& view, uvec2 size, Wanted wanted,
                  Arena& arena) {
    const Culler culler(view, size, frame.lod_error, wanted);
    const uint32_t row_count = tiles_of(size).y;
    const std::span<Listed> all = arena.take<Listed>(frame.cluster_count);
    std::atomic<size_t> listed = 0;
    std::atomic<uint64_t> triangles = 0;
    std::array<std::atomic<uint32_t>, most_rows> counts{};
    parallel_runs(frame.cluster_count, clusters_a_run, [&](size_t first, size_t end) {
        std::array<Listed, clusters_a_run> found;
        std::array<uint32_t, most_rows> own_counts{};
        size_t count = 0;
        uint64_t own_triangles = 0;
        for (auto number = static_cast<uint32_t>(first); number < end;) {
            const uint32_t owner = frame.cluster_owners[number];
            const InstanceRecord& instance = frame.instances[owner];
            const auto stop =
                static_cast<uint32_t>(std::min<size_t>(instance.first_cluster + instance.cluster_count, end));
            if (!culler.may_show(instance, spheres[owner])) number = stop;
            for (; number < stop; ++number) {
                const std::optional<Listed> one = culler.list(instance, number);
                if (!one) continue;
                found[count++] = *one;
                own_triangles += instance.clusters[number - instance.first_cluster].triangle_count;
                for (uint32_t row = one->low.y / tile_side; row <= one->high.y / tile_side; ++row) ++own_counts[row];
            }
        }
        if (count == 0) return;
        std::copy_n(found.begin(), count, &all[listed.fetch_add(count)]);
        triangles += own_triangles;
        for (uint32_t row = 0; row < row_count; ++row) counts[row] += own_counts[row];
    });

    Bins bins{view, size, arena.take<std::span<Listed>>(row_count), {}, triangles};
    const std::span<uint32_t> loads = arena.take<uint32_t>(area(tiles_of(size)));
    std::span<Listed> room = arena.take<Listed>(std::accumulate(counts.begin(), counts.end(), size_t{0}));
    for (uint32_t row = 0; row < row_count; ++row) {
        bins.rows[row] = room.first(counts[row]);
        room = room.subspan(counts[row]);
    }
    const uint32_t columns = tiles_of(size).x;
    std::ranges::fill(loads, 0);
    parallel_for(listed > 0 ? row_count : 0, [&](size_t row) {
        std::ranges::copy_if(all.first(listed), bins.rows[row].begin(), [&](const Listed& one) {
            return one.low.y / tile_side <= row && one.high.y / tile_side >= row;
        });
        std::ranges::sort(bins.rows[row], std::greater{}, &Listed::nearness);
        for (const Listed& one : bins.rows[row]) {
            for (uint32_t x = one.low.x / tile_side; x <= one.high.x / tile_side; ++x) ++loads[row * columns + x];
        }
    });
    bins.stints = plan_stints(loads, size, arena);
    return bins;
}

}  // namespace candela
