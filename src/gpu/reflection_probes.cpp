#include "gpu/reflection_probes.h"

#include "render/raster/frame_setup.h"

namespace candela::gpu {
namespace {

constexpr size_t most_probes = 256;
constexpr uint32_t face_side = 160;
constexpr uint32_t most_shadow_size = 1024;
constexpr uint32_t blur_samples = 256;

using PlacedProbe = Placed<ReflectionProbe>;

}  // namespace

void ReflectionProbes::bake(const Tools& tools, FrameRecord frame, const RenderScene& scene, const vec3& centre,
                            Baked& baked, FrameReport& report) const {
    baked.texels.provide(device_, baked.panorama.sharp, area(reflection_probe_size) + first_blur_texel(gloss_levels));
    baked.panorama.blurred = baked.texels.address<vec4>(area(reflection_probe_size) * sizeof(vec4));
    baked.panorama.size = reflection_probe_size;

    frame.size = uvec2(face_side);
    frame.flags = (frame.flags | frame_is_probe | frame_shows_environment) & ~frame_has_hi_z;
    if (!has(frame.flags, frame_has_sky)) {
        frame.backdrop = frame.tables.environment;
        frame.backdrop_size = frame.tables.environment_size;
    }
    frame.shadow_size = std::min(frame.shadow_size, most_shadow_size);
    frame.reflection_steps = frame.moment = 0;
    frame.share = frame.blur = 1;
    FrameReport own;
    for (uint32_t face = 0; face < cube_faces; ++face) {
        aim_frame(frame, cube_face(centre, face, face_side), scene.bounds());
        tools.view.prepare(frame, scene, tools.sun);
        while (!tools.view.draw(tools.recorder, frame, own, [] {})) continue;

        // The passes that follow take the probe's map for the environment.
        FrameRecord into = frame;
        into.tables.environment = baked.panorama.sharp;
        into.tables.environment_size = reflection_probe_size;
        into.tables.environment_cells = uvec2(0);
        into.blurred_environment = baked.panorama.blurred;
        tools.recorder.begin(into);
        tools.recorder.pass("reflection probe");
        tools.recorder.cover(gather_, reflection_probe_size, {face, 0, 0, 0});
        if (face + 1 == cube_faces) tools.environment.blur(tools.recorder, blur_samples);
        tools.recorder.finish(own);
    }

    PassTime total{.name = "reflection probe", .start_ms = report.device_ms(), .milliseconds = own.device_ms()};
    for (const PassTime& pass : own.passes) {
        total.host_ms += pass.host_ms;
        total.draws += pass.draws;
        total.triangles += pass.triangles;
    }
    report.passes.push_back(total);
    report.waited_ms += own.waited_ms;
}

void ReflectionProbes::update(const Tools& tools, FrameRecord& frame, const RenderScene& scene, const Shot& shot,
                              FrameReport& report) {
    const bool may_bake = !std::exchange(has_run_, true) || !shot.bakes_once;
    const std::vector<PlacedProbe> probes = by_precedence(scene.snapshot().reflection_probes);
    if (probes.size() > most_probes)
        fail("the scene has {} reflection probes, and the limit is {}", probes.size(), most_probes);
    std::erase_if(baked_,
                  [&](const auto& entry) { return !std::ranges::contains(probes, entry.first, &PlacedProbe::id); });
    if (probes.empty()) return;

    const RenderScene::Revisions& now = scene.revisions();
    const Digest surroundings = Digest().add(now.still_geometry, now.materials, now.lights, now.probes, frame.fog,
                                             frame.cascade_count, tools.environment.content());
    const auto content_of = [&](const PlacedProbe& probe) {
        return Digest(surroundings).add(probe.world_from_volume[3], probe.component.bakes);
    };
    std::vector<const PlacedProbe*> stale;
    for (const PlacedProbe& probe : probes) {
        if (baked_[probe.id].content != content_of(probe) && may_bake) stale.push_back(&probe);
    }
    std::ranges::stable_sort(stale, {}, [&](const PlacedProbe* probe) { return baked_[probe->id].turn; });
    if (shot.live && !shot.bakes_once && stale.size() > 1) {
        stale.resize(1);
        report.settled = false;
    }
    for (const PlacedProbe* probe : stale) {
        Baked& baked = baked_[probe->id];
        bake(tools, frame, scene, scene.space().point(probe->world_from_volume[3]), baked, report);
        baked.content = content_of(*probe);
        baked.turn = ++turns_;
    }

    std::vector<ReflectionProbeRecord> records;
    for (const PlacedProbe& probe : probes) {
        if (baked_[probe.id].turn == 0) continue;
        records.push_back({volume_record(probe.component.volume, probe.world_from_volume, scene.space()),
                           baked_[probe.id].panorama, probe.component.parallax ? 1u : 0u});
    }
    frame.reflection_probe_count = static_cast<uint32_t>(records.size());
    if (const Digest digest = Digest().add_all(records); digest != sent_) {
        tools.staging.send(frame.reflection_probes, records_, records);
        tools.staging.finish();
        sent_ = digest;
        report.settled = false;
    }
    frame.reflection_probes = records_.address<ReflectionProbeRecord>();
}

}  // namespace candela::gpu
