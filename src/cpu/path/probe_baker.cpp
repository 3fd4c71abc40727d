#include "cpu/path/probe_baker.h"

#include "core/parallel.h"
#include "core/profile.h"
#include "cpu/path/tracer.h"
#include "render/tally.h"

namespace candela {

ProbeGrid bake_probes(const RenderScene& scene, Shot shot, const Monitor& monitor) {
    constexpr uint32_t rays = ProbeFitter::rays;
    const ProbeGrid grid = place_probes(scene, shot.view.position, quality_level(shot.settings).raster.probes);
    if (grid.count() == 0) return {};
    const Zone zone("bake probes");

    shot.expected_samples = static_cast<double>(grid.count()) * rays;
    Tracer tracer;
    TraceJob job = tracer.prepare(scene, shot);
    job.probing = true;
    job.flags &= shading::tracing_cutaways;
    job.blur = 1;
    job.min_roughness = regularised_roughness;
    job.max_indirect = 0;
    ProbeFitter fitter(scene, grid);

    // A probe is the vertex after a rough bounce, whose rays are spread evenly.
    std::array<shading::PathRecord, rays> paths{};
    for (uint32_t ray = 0; ray < rays; ++ray) {
        paths[ray] = {.direction = ProbeFitter::direction(ray),
                      .reach = shading::far_away,
                      .throughput = vec3(1),
                      .spread = 0.25f,
                      .density = 1 / (4 * shading::pi),
                      .media = {shading::none, shading::none, shading::none},
                      .state = shading::path_straight | shading::path_scattered | 1u << shading::path_bounce_shift};
    }

    Tally tally(monitor, "probes", grid.count());
    parallel_runs(grid.count(), Wave::capacity / rays, [&](size_t first, size_t end) {
        Wave& wave = tracer.wave();
        wave.count = (end - first) * rays;
        for (uint32_t slot = 0; slot < wave.count; ++slot) {
            const auto probe = static_cast<uint32_t>(first + slot / rays);
            shading::PathRecord& path = wave.paths[0][slot] = paths[slot % rays];
            path.origin = path.vertex = scene.space().point(grid.position(probe));
            path.slot = slot;
            wave.starts[slot] = {probe & 0xffff, probe >> 16, slot % rays, 0};
        }
        tracer.trace(job, wave);
        for (size_t probe = first; probe < end; ++probe)
            fitter.add(probe, std::span(wave.sightings).subspan((probe - first) * rays).first<rays>());
        tally.add(end - first);
    });
    return fitter.finish();
}

}  // namespace candela
