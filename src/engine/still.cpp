#include "engine/still.h"

#include <algorithm>

#include "core/parallel.h"
#include "core/profile.h"
#include "engine/photographer.h"
#include "io/image_file.h"
#include "scene/follower.h"

namespace candela {
namespace {

bool is_transparent(const Settings& settings) {
    return settings.channel == OutputChannel::colour && settings.background.kind == Background::Kind::transparent;
}

// The wind keeps time with the models' animations.
double latest_time(const Scene& scene) {
    std::optional<double> latest;
    for (const Entity entity : scene.entities()) {
        if (const auto* instance = scene.find<ModelInstance>(entity))
            latest = std::max<double>(latest.value_or(instance->time), instance->time);
    }
    return latest.value_or(0);
}

// White is the nearest point, dark grey the farthest, and black is nothing.
Image<Rgba8> depth_as_grey(const Image<float>& depth) {
    float nearest = std::numeric_limits<float>::max();
    float farthest = 0;
    for (const float metres : depth.pixels()) {
        if (metres > 0) nearest = std::min(nearest, metres);
        farthest = std::max(farthest, metres);
    }
    Image<Rgba8> grey(depth.size());
    std::ranges::transform(depth.pixels(), grey.pixels().begin(), [&](float metres) {
        const float share = farthest > nearest ? (metres - nearest) / (farthest - nearest) : 0;
        return Rgba8(vec3(metres > 0 ? 255.5f - 223 * share : 0), 255);
    });
    return grey;
}

}  // namespace

Result<Still> render_still(const Scene& scene, const Settings& settings, Colours colours, const Monitor& monitor) {
    return guarded([&] {
        Still still;
        with_threads(settings.threads.value_or(0), [&] {
            Photographer photographer;
            photographer.begin(settings, colours, {take_snapshot(scene), latest_time(scene)});
            still = photographer.take({}, monitor);
        });
        return still;
    });
}

Result<Colours> colours_for(const std::filesystem::path& path, const Settings& settings) {
    return guarded([&] {
        value_or_fail(check_settings(settings));
        const ImageFormat format = value_or_fail(format_for(path, settings.resolution));
        if (is_transparent(settings) && !holds_alpha(format) && !holds_radiance(format)) {
            fail_usage("{}: this format can't hold a transparent background; use .png, .webp or .exr", path.string());
        }
        return holds_radiance(format) ? Colours::radiance : Colours::srgb;
    });
}

Result<Colours> check_output(const std::filesystem::path& path, const Settings& settings) {
    return colours_for(path, settings).and_then([&](Colours colours) {
        return check_writable(path).transform([=] { return colours; });
    });
}

Result<> check_spares_sources(const std::filesystem::path& path, const Model& model) {
    for (const std::filesystem::path& source : model.sources) {
        if (std::error_code error; std::filesystem::equivalent(path, source, error))
            return std::unexpected(
                Error{formatted("{}: the model uses this file, so no picture is written over it", path.string()),
                      Error::Kind::usage});
    }
    return {};
}

Result<> save_still(const std::filesystem::path& path, const Still& still, const Settings& settings) {
    const Zone zone("save");
    const Result<ImageFormat> format = format_for(path, settings.resolution);
    if (!format) return std::unexpected(format.error());
    const bool alpha = is_transparent(settings) && holds_alpha(*format);
    if (!still.picture.empty()) return save_image(path, still.picture, alpha);
    if (!still.radiance.empty()) return save_image(path, still.radiance, alpha ? 4 : 3);
    if (!holds_radiance(*format)) return save_image(path, depth_as_grey(still.depth), false);
    Image<vec4> depth(still.depth.size());
    std::ranges::transform(still.depth.pixels(), depth.pixels().begin(), [](float metres) { return vec4(metres); });
    return save_image(path, depth, 1);
}

}  // namespace candela
