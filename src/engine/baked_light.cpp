#include "engine/baked_light.h"

#include "core/parallel.h"
#include "engine/probe_file.h"
#include "engine/stage.h"
#include "io/file.h"
#include "scene/follower.h"

namespace candela {
namespace {

std::filesystem::path light_path(std::filesystem::path scene) { return scene.replace_extension(".probes"); }

}  // namespace

ProbeGrid bake_light(const Snapshot& snapshot, double time, const Settings& settings, const Monitor& monitor) {
    Settings own = settings;
    own.mode = Mode::raster;
    own.raster.probes = quality_level(own).raster.probes;
    own.device = {DeviceChoice::Kind::cpu};
    own.exposure = 0;
    Stage stage(own, Shot::Purpose::radiance, 1);
    with_threads(settings.threads.value_or(0), [&] { stage.show(snapshot, time, {}, monitor); });
    return stage.probes();
}

ProbeGrid bake_light(const Subject& subject, const Settings& settings, const Monitor& monitor) {
    Snapshot snapshot = take_snapshot(subject.scene);
    snapshot.moving = std::make_shared<const Shapes>();
    return bake_light(snapshot, subject.scene.time, settings, monitor);
}

void save_light(const std::filesystem::path& scene, const Subject& subject, const ProbeGrid& light) {
    if (light.count() > 0)
        value_or_fail(write_file(light_path(scene), as_bytes(encode_probes(light, content_of(subject.sources)))));
}

std::optional<ProbeGrid> load_light(const std::filesystem::path& scene, const Subject& subject) {
    const auto read = [&] {
        const MappedFile file(light_path(scene));
        return decode_probes(as_text(file.bytes()), content_of(subject.sources));
    };
    return guarded(read).value_or(std::nullopt);
}

}  // namespace candela
