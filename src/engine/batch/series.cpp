#include "engine/batch/series.h"

#include <set>

#include "core/text.h"
#include "engine/batch/transforms.h"
#include "engine/camera.h"
#include "render/deform.h"
#include "scene/follower.h"

namespace candela {
namespace {

std::vector<float> times_of(const Scene& scene, const Series& series) {
    if (!series.fps) return {static_cast<float>(scene.time)};
    const double seconds = series.duration.value_or(playing_duration(scene) - scene.time);
    // The last moment is left out, since in a loop it is the first again.
    const double count = series.turntable ? *series.turntable : std::max(std::ceil(seconds * *series.fps - 1e-3), 1.0);
    if (count > limits::pictures) fail_usage("that is {:.0f} frames, and the limit is {}", count, limits::pictures);
    std::vector<float> times(static_cast<size_t>(count));
    for (size_t i = 0; i < times.size(); ++i)
        times[i] = static_cast<float>(scene.time + static_cast<double>(i) / *series.fps);
    return times;
}

// The model at several of those times at once, so that framing keeps it in view throughout.
Snapshot swept(Scene& scene, std::span<const float> times) {
    const double start = scene.time;
    Follower follower;
    Snapshot all = follower.take_snapshot(scene);
    Shapes shapes = *all.still;
    const size_t count = std::min<size_t>(times.size(), 24);
    for (size_t i = 0; i < count; ++i) {
        scene.time = times[i * (times.size() - 1) / std::max<size_t>(count - 1, 1)];
        const std::shared_ptr<const Shapes> moving = flatten({.moving = follower.take_snapshot(scene).moving});
        for (const PlacedGeometry& placed : moving->geometries) shapes.add(placed);
    }
    scene.time = start;
    all.still = std::make_shared<const Shapes>(std::move(shapes));
    all.moving = std::make_shared<const Shapes>();
    return all;
}

// A turntable's go round in even steps. Views lie on a Fibonacci spiral, from the top down.
std::vector<vec2> orbit_angles(const Series& series, const vec2& start) {
    std::vector<vec2> angles(series.turntable.value_or(series.views.value_or(0)));
    for (size_t i = 0; i < angles.size(); ++i) {
        const auto step = static_cast<double>(i);
        const auto count = static_cast<double>(angles.size());
        angles[i] = series.turntable ? vec2(start.x + 360 * step / count, start.y)
                                     : vec2(start.x + std::fmod(137.50776405 * step, 360),
                                            glm::degrees(std::asin(1 - (2 * step + 1) / count)));
    }
    return angles;
}

// One take for each camera, at no time yet.
std::vector<Take> plan_cameras(const Snapshot& all, const Settings& settings, const Series& series) {
    std::vector<Take> takes;
    if (series.turntable || series.views) {
        const std::vector<vec2> angles = orbit_angles(series, framing_angles(settings.camera));
        // The light goes round with a turntable's camera, so that the model seems to turn under it.
        for (const PlacedCamera& camera : orbit_cameras(*all.still, settings, angles))
            takes.push_back(
                {.camera = camera, .light_turn = series.turntable ? angles[takes.size()].x - angles[0].x : 0});
    } else if (series.cameras == "all") {
        for (const PlacedCamera& camera : all.cameras)
            takes.push_back({.file_camera = takes.size(), .camera_name = name_of(camera)});
    } else if (!series.cameras.empty()) {
        for (const PlacedCamera& camera : read_transforms(series.cameras))
            takes.push_back({.camera = camera, .camera_name = name_of(camera)});
    }
    if (takes.empty()) {
        const bool is_framed = series.fps && !uses_scene_camera(all, settings);
        takes.push_back({.camera = is_framed ? std::optional(choose_camera(all, settings)) : std::nullopt});
    }
    return takes;
}

// Unless each has a name of its own that is fit for a file, all get their number.
void name_cameras(std::vector<Take>& takes) {
    std::set<std::string> names;
    for (Take& take : takes) {
        std::ranges::replace_if(
            take.camera_name,
            [](unsigned char c) { return c < ' ' || std::string_view(R"(/\:*?"<>|)").contains(static_cast<char>(c)); },
            '_');
        if (!take.camera_name.empty() && !take.camera_name.starts_with('.') && take.camera_name.size() < 128)
            names.insert(folded(take.camera_name));
    }
    if (names.size() == takes.size()) return;
    for (size_t i = 0; i < takes.size(); ++i) takes[i].camera_name = formatted("{:04}", i);
}

}  // namespace

void check_series(const Series& series, const CameraSettings& camera) {
    const auto sources =
        std::ranges::count(std::array{series.turntable.has_value(), series.views.has_value(), !series.cameras.empty(),
                                      !camera.name.empty() || camera.position},
                           true);
    if (sources > 1)
        fail_usage("only one of --turntable, --views, --cameras and a camera of your own can place the camera");
    if (series.duration && (!series.fps || series.turntable))
        fail_usage("--duration goes with --fps, and not with --turntable");
    if (!series.cameras.empty() && series.cameras != "all") read_transforms(series.cameras);
}

std::vector<Take> plan_takes(Scene& scene, const Settings& settings, const Series& series) {
    const std::vector<float> times = times_of(scene, series);
    std::vector<Take> cameras =
        series.any() ? plan_cameras(swept(scene, times), settings, series) : std::vector<Take>(1);
    name_cameras(cameras);
    if (series.turntable) {
        for (size_t i = 0; i < cameras.size(); ++i) {
            cameras[i].time = times[i % times.size()];
            cameras[i].earlier_camera = cameras[(i + cameras.size() - 1) % cameras.size()].camera;
        }
        return cameras;
    }
    if (cameras.size() * times.size() > limits::pictures)
        fail_usage("that is {} pictures, and the limit is {}", cameras.size() * times.size(), limits::pictures);

    // A file's cameras may be in different rooms, so each is exposed for itself.
    std::vector<Take> takes;
    for (Take& take : cameras) {
        take.first = take.file_camera ? takes.size() : 0;
        for (const float time : times) takes.emplace_back(take).time = time;
    }
    return takes;
}

}  // namespace candela
