#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "core/error.h"
#include "core/fields.h"
#include "core/limits.h"
#include "scene/look.h"
#include "scene/photography.h"
#include "scene/raster_settings.h"
#include "scene/weather.h"

namespace candela {

enum class Mode : uint8_t { path, raster, forward, hybrid };
constexpr std::array<std::string_view, 4> describe(Tag<Mode> /*tag*/) {
    return {"path", "raster", "forward", "hybrid"};
}
constexpr bool casts_rays(Mode mode) { return mode == Mode::path || mode == Mode::hybrid; }

enum class OutputChannel : uint8_t { colour, depth, normal, albedo, object, material, motion };
constexpr std::array<std::string_view, 7> describe(Tag<OutputChannel> /*tag*/) {
    return {"colour", "depth", "normal", "albedo", "object", "material", "motion"};
}

// One or more of those.
struct Channels {
    // NOLINTNEXTLINE(google-explicit-constructor): a channel stands for itself alone.
    constexpr Channels(OutputChannel channel = OutputChannel::colour) : bits(1u << static_cast<uint32_t>(channel)) {}

    [[nodiscard]] bool has(OutputChannel channel) const { return (bits & Channels(channel).bits) != 0; }
    [[nodiscard]] bool has_ids() const { return has(OutputChannel::object) || has(OutputChannel::material); }
    [[nodiscard]] std::vector<OutputChannel> each() const;
    bool operator==(const Channels&) const = default;

    uint32_t bits;
};

// shading/tone_map.h numbers these the same way.
enum class ToneMap : uint8_t { neutral, agx, aces, none };
constexpr std::array<std::string_view, 4> describe(Tag<ToneMap> /*tag*/) { return {"neutral", "agx", "aces", "none"}; }

enum class Quality : uint8_t { low, medium, high, ultra };
constexpr std::array<std::string_view, 4> describe(Tag<Quality> /*tag*/) { return {"low", "medium", "high", "ultra"}; }

enum class PixelFilter : uint8_t { tent, box };
constexpr std::array<std::string_view, 2> describe(Tag<PixelFilter> /*tag*/) { return {"tent", "box"}; }

enum class InstructionSet : uint8_t { sse2, avx2, avx512 };
constexpr std::array<std::string_view, 3> describe(Tag<InstructionSet> /*tag*/) { return {"sse2", "avx2", "avx512"}; }

struct DeviceChoice {
    enum class Kind : uint8_t { automatic, cpu, gpu };
    Kind kind = Kind::automatic;
    std::optional<uint32_t> index;  // Of a GPU, as `candela doctor` numbers them.

    bool operator==(const DeviceChoice&) const = default;
};

struct EnvironmentChoice {
    enum class Kind : uint8_t { automatic, studio, sky, uniform, file };
    Kind kind = Kind::automatic;
    vec3 radiance{0};
    std::string file;

    bool operator==(const EnvironmentChoice&) const = default;
};

struct Background {
    enum class Kind : uint8_t { environment, transparent, colour };
    Kind kind = Kind::environment;
    vec3 colour{0};  // Linear. An sRGB picture shows it as it is, whatever the exposure and tone map.

    bool operator==(const Background&) const = default;
};

template <class T>
concept OwnSyntax = std::is_same_v<T, DeviceChoice> || std::is_same_v<T, EnvironmentChoice> ||
                    std::is_same_v<T, Background> || std::is_same_v<T, Channels>;

template <OwnSyntax T>
struct TextForm<T> {
    static T parse(std::string_view text, Range range);
    static std::string print(const T& value);
    static std::string form(Range range);
};

struct CameraSettings {
    std::string name;
    std::optional<dvec3> position;
    std::optional<dvec3> target;
    std::optional<float> fov;
    std::optional<float> azimuth;
    std::optional<float> elevation;
    std::optional<float> f_stop;
    std::optional<float> focus;

    bool operator==(const CameraSettings&) const = default;
};

constexpr auto describe(Tag<CameraSettings> /*tag*/) {
    using S = CameraSettings;
    constexpr Range anywhere{-1e15, 1e15};
    return std::tuple{
        field("name", &S::name,
              "A camera of the file, by name or number. Empty for its first, or else one that frames it."),
        field("position", &S::position, anywhere, "Where the camera stands, in metres."),
        field("target", &S::target, anywhere, "The point that it looks at. Auto is the middle of the model."),
        field("fov", &S::fov, Range{0.01, 179}, "Vertical field of view in degrees. Auto is the file's, or else 40."),
        field("azimuth", &S::azimuth, Range{-3600, 3600},
              "Degrees around the framed model, from +Z toward +X. Auto is 35."),
        field("elevation", &S::elevation, Range{-90, 90}, "Degrees above the framed model. Auto is 20."),
        field("f_stop", &S::f_stop, Range{0.001, 1000},
              "Of a lens on a 35 mm camera, for depth of field in path mode. Auto is a pinhole."),
        field("focus", &S::focus, Range{1e-9, 1e15},
              "The depth in metres that is sharp. Auto is the target's, or else that of the picture's middle."),
    };
}

struct PathSettings {
    PixelFilter filter = PixelFilter::tent;
    std::optional<float> noise;
    std::optional<uint32_t> max_samples;
    bool guiding = true;
    std::optional<InstructionSet> instructions;

    bool operator==(const PathSettings&) const = default;
};

constexpr auto describe(Tag<PathSettings> /*tag*/) {
    using S = PathSettings;
    return std::tuple{
        field("filter", &S::filter, "How samples spread around a pixel: a tent two pixels wide, or its own square."),
        field("noise", &S::noise, Range{0.0001, 1}, "The noise at which adaptive sampling stops, as a share of white."),
        field("max_samples", &S::max_samples, Range{1, 1 << 24},
              "The most samples that adaptive sampling gives a pixel. A window goes on to 16 times as many."),
        field("guiding", &S::guiding,
              "Whether a still learns where its light comes from, and aims later samples there."),
        field("instructions", &S::instructions, "The CPU's vector instructions. Auto is the widest that it has."),
    };
}

struct Navigation {
    float zoom = 0.15f;
    float speed = 0.4f;

    bool operator==(const Navigation&) const = default;
};

constexpr auto describe(Tag<Navigation> /*tag*/) {
    return std::tuple{
        field("zoom", &Navigation::zoom, Range{0.01, 0.9},
              "The share of the focus distance that a notch of the wheel covers."),
        field("speed", &Navigation::speed, Range{0.01, 20},
              "The share of the framed focus distance that a second of flying covers."),
    };
}

struct Settings {
    Mode mode = Mode::path;
    DeviceChoice device;
    uvec2 resolution{1280, 720};
    std::optional<uint32_t> samples;
    std::optional<float> time_limit;
    uint32_t bounces = 8;
    uint32_t seed = 0;
    std::optional<uint32_t> threads;
    std::optional<uint32_t> gpu_memory;
    bool denoise = true;
    EnvironmentChoice environment;
    Background background;
    Channels channel;
    ToneMap tonemap = ToneMap::neutral;
    std::optional<float> exposure;
    Quality quality = Quality::high;
    Inspection show = Inspection::picture;
    std::string probe_file;
    bool vsync = true;
    uint32_t frame_cap = 60;
    CameraSettings camera;
    Navigation navigation;
    Lighting lighting;
    Ground ground;
    Look look;
    Clouds clouds;
    Fog fog;
    PathSettings path;
    RasterSettings raster;

    bool operator==(const Settings&) const = default;
};

constexpr auto describe(Tag<Settings> /*tag*/) {
    using S = Settings;
    return std::tuple{
        field("mode", &S::mode, "How the picture is made."),
        field("device", &S::device, "What makes it. Auto is the best real GPU that can run the mode, else the CPU."),
        field("resolution", &S::resolution, Range{1, limits::image_side}, "Width and height in pixels."),
        field("samples", &S::samples, Range{1, 1 << 24},
              "Exactly this many samples a pixel, in a still or in each frame. Auto is until clean, or 1."),
        field("time_limit", &S::time_limit, Range{0, 1e9}, "Seconds after which sampling stops. Auto is no limit."),
        field("bounces", &S::bounces, Range{0, 1024}, "Bounces of light. 0 is direct light only."),
        field("seed", &S::seed, Range{0, 4294967295}, "Another seed gives another estimate of the same picture."),
        field("threads", &S::threads, Range{1, 65536}, "CPU threads. Auto is the cores that the process may use."),
        field("gpu_memory", &S::gpu_memory, Range{1, 1 << 24},
              "The most MiB to take of a GPU's memory. Auto is all of it."),
        field("denoise", &S::denoise, "Whether a path-traced picture is denoised."),
        field("environment", &S::environment,
              "The light from all around. Auto is sky if there is a sun or clouds, else studio."),
        field("background", &S::background, "What shows where nothing is."),
        field("channel", &S::channel,
              "What the picture holds. Several go to the layers of an .exr, or to a file each by {channel}."),
        field("tonemap", &S::tonemap, "How radiance becomes display colour."),
        field("exposure", &S::exposure, Range{-64, 64},
              "Scales radiance by 2^EV. Auto meters the light on what is seen."),
        field("quality", &S::quality, "Chooses each setting under path and raster that is auto."),
        field("show", &S::show, "What an sRGB picture shows in the raster modes, to see how it is made."),
        field("probe_file", &S::probe_file,
              "A file that keeps the baked probes for every camera. Empty for the cache."),
        field("vsync", &S::vsync, "Whether a window waits for the display."),
        field("frame_cap", &S::frame_cap, Range{0, 1000}, "The most frames a second that `play` draws. 0 is no limit."),
        field("camera", &S::camera),
        field("navigation", &S::navigation),
        field("lighting", &S::lighting),
        field("ground", &S::ground),
        field("look", &S::look),
        field("clouds", &S::clouds),
        field("fog", &S::fog),
        field("path", &S::path),
        field("raster", &S::raster),
    };
}

// Every setting, as text.
std::vector<BoundField> bind_settings(Settings& settings);

// Such as ("path.filter", "box").
Result<> set_setting(Settings& settings, std::string_view key, std::string_view value);

// Holds settings that were made in code to the same ranges as those from text.
Result<> check_settings(const Settings& settings);

}  // namespace candela
