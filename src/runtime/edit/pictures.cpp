#include "runtime/edit/pictures.h"

#include "engine/outputs.h"
#include "engine/photographer.h"
#include "io/cache.h"
#include "io/file.h"
#include "runtime/edit/project_files.h"
#include "runtime/file_watch.h"
#include "scene/follower.h"

namespace candela {

std::filesystem::path frame_path(const std::filesystem::path& path, size_t frame) {
    return path.parent_path() / formatted("{}_{:04}{}", path.stem().string(), frame, path.extension().string());
}

Shots shoot(Scene& scene, const Shoot& plan, const Monitor& monitor) {
    const Colours colours = value_or_fail(colours_for({plan.path}, plan.settings));
    check_series(plan.series, plan.settings.camera);
    Provenance used;
    for (const Asset& asset : scene.assets() | std::views::values) used.sources.append_range(files_of(asset, {}));
    const std::vector<Take> takes = plan_takes(scene, plan.settings, plan.series);
    Follower follower;
    Photographer photographer;
    Shots shots;
    for (const Take& take : takes) {
        const OutputFile file{plan.series.any() ? frame_path(plan.path, shots.count) : plan.path};
        value_or_fail(check_output(file.path, used));
        scene.time = take.time;
        Photographer::Moment moment{follower.take_snapshot(scene), take.time, plan.camera ? plan.camera : take.camera,
                                    take.light_turn};
        if (plan.camera_number) moment.camera = moment.snapshot.cameras.at(*plan.camera_number);
        if (shots.count == 0) photographer.begin(plan.settings, colours, moment);
        const auto report = [&](std::string_view stage, double share) {
            monitor.report(stage, (static_cast<double>(shots.count) + share) / static_cast<double>(takes.size()));
        };
        Still still =
            photographer.take(shots.count == 0 ? std::nullopt : std::optional(moment), {report, monitor.stop});
        if (monitor.stopped()) fail_stopped();
        value_or_fail(save_still(file, still, plan.settings));
        shots.last = std::move(still.picture);
        shots.warnings.append_range(still.warnings);
        ++shots.count;
    }
    return shots;
}

Image<Rgba8> thumbnail_of(const std::filesystem::path& file, const std::filesystem::path& project,
                          const std::shared_ptr<const Model>& loaded, const Monitor& monitor) {
    Settings settings{.mode = Mode::raster,
                      .device = {DeviceChoice::Kind::cpu},
                      .resolution = uvec2(160),
                      .threads = 1,
                      .background = {Background::Kind::transparent},
                      .quality = Quality::medium,
                      .raster = {.probes = 0}};
    const std::string name =
        "thumbnail-" + stamp_of(loaded ? loaded->sources : std::vector{file}).add_all(file.native()).text();
    Image<Rgba8> picture(settings.resolution);
    const std::span bytes = std::as_writable_bytes(picture.pixels());
    if (const std::string kept = read_cached(name); kept.size() == bytes.size()) {
        std::ranges::copy(std::as_bytes(std::span(kept)), bytes.begin());
        return picture;
    }
    Scene scene;
    if (kind_of_file(file) == FileKind::model) {
        scene.set(scene.create({}), ModelInstance{loaded ? loaded : read_asset(project, file).model});
    } else {
        scene.set(scene.create({}),
                  Shape{.kind = Shape::Kind::sphere, .colour = vec3(1), .checker = 0, .metallic = 1, .roughness = 0});
        settings.environment = {.kind = EnvironmentChoice::Kind::file, .file = file};
    }
    picture = value_or_fail(render_still(scene, settings, Colours::srgb, monitor)).picture;
    if (!monitor.stopped())
        write_cached(name, {reinterpret_cast<const char*>(picture.pixels().data()), picture.pixels().size_bytes()});
    return picture;
}

}  // namespace candela
