#include "engine/photographer.h"

#include "engine/camera.h"
#include "engine/devices.h"
#include "render/deform.h"

namespace candela {

void Photographer::begin(const Settings& settings, Colours colours, Moment first,
                         std::optional<Shot::Samples> samples) {
    value_or_fail(check_settings(settings));
    main_.stage.reset();
    data_.stage.reset();
    if (settings.mode != settings_.mode || settings.device != settings_.device) main_.renderer.reset();
    settings_ = settings;
    colours_ = colours;
    first_ = std::move(first);
    samples_ = samples;
    warnings_.clear();
    settings_.denoise = settings.denoise && settings.mode == Mode::path && settings.channel.has(OutputChannel::colour);
    if (settings_.denoise && colours != Colours::film && !Denoiser::lack().empty()) {
        warnings_.push_back(Denoiser::lack() + ", so the picture is not denoised");
        settings_.denoise = false;
    }
}

// A depth alone comes from the mode's own renderer. All other data comes from the CPU's rasteriser, in every mode.
Still Photographer::take(const std::optional<Moment>& moment, const Monitor& monitor) {
    const Channels wanted = settings_.channel;
    Still still;
    if (wanted.has(OutputChannel::colour) || wanted == OutputChannel::depth) {
        Result<Still> first = guarded([&] { return take_on_device(moment, monitor); });
        if (!first) {
            main_.stage.reset();
            if (first.error().kind != Error::Kind::usage) main_.renderer.reset();
            warnings_.push_back(fall_back_or_fail(first.error(), settings_));
            settings_.device.kind = DeviceChoice::Kind::cpu;
        }
        still = first ? std::move(*first) : take_on_device(moment, monitor);
    }
    if (wanted != OutputChannel::colour && wanted != OutputChannel::depth)
        add_data(still, moment, still.partial ? Monitor{} : monitor);
    still.warnings = std::exchange(warnings_, {});
    return still;
}

PlacedCamera Photographer::show(Set& set, const Settings& settings, Shot::Purpose purpose,
                                const std::optional<Moment>& moment, const Monitor& monitor) {
    const auto show_one = [&](const Moment& one) {
        Settings turned = settings;
        turned.lighting.rotation += one.light_turn;
        set.stage->change(turned);
        return set.stage->show(one.snapshot, one.time, one.camera, monitor);
    };
    if (!set.renderer) set.renderer = make_renderer(settings);
    if (!set.stage) {
        set.stage = std::make_unique<Stage>(settings, purpose, 1, set.renderer, environments_);
        set.stage->take_only(samples_);
        if (moment) show_one(first_);
    }
    PlacedCamera camera = show_one(moment ? *moment : first_);
    warnings_.append_range(set.stage->take_warnings());
    return camera;
}

Still Photographer::take_on_device(const std::optional<Moment>& moment, const Monitor& monitor) {
    using enum Shot::Purpose;
    const bool is_depth = settings_.channel == OutputChannel::depth;
    show(main_, settings_, is_depth ? depth : colours_ == Colours::radiance ? radiance : picture, moment, monitor);
    FrameReport report = main_.stage->draw(monitor);
    if (report.samples == 0) fail_stopped();
    report.sum_passes();
    Still still{.film = main_.renderer->take_film(),
                .device = main_.renderer->device_name(),
                .display = main_.stage->display(),
                .samples = report.samples,
                .exposure = main_.stage->exposure(),
                .partial = report.stopped,
                .drew_something = report.drew_something,
                .passes = std::move(report.passes)};
    if (is_depth) {
        still.data = make_data(std::exchange(still.film, {}), OutputChannel::depth, nullptr, nullptr);
        return still;
    }
    if (settings_.denoise && colours_ != Colours::film && !still.partial)
        still.partial = !denoiser_.denoise(still.film, still.display.exposure, monitor);
    develop_still(still, colours_);
    return still;
}

void Photographer::add_data(Still& still, const std::optional<Moment>& moment, const Monitor& monitor) {
    Settings settings = settings_;
    settings.mode = Mode::raster;
    settings.device = {DeviceChoice::Kind::cpu};
    const PlacedCamera camera = show(data_, settings, Shot::Purpose::data, moment, monitor);
    still.drew_something |= data_.stage->draw(monitor).drew_something;
    if (still.device.empty()) still.device = data_.renderer->device_name();

    const Moment& shown = moment ? *moment : first_;
    const Earlier& earlier = shown.earlier;
    const bool follows =
        !shown.camera && !earlier.snapshot.cameras.empty() && uses_scene_camera(shown.snapshot, settings);
    const PlacedCamera earlier_camera =
        earlier.camera.value_or(follows ? choose_camera(earlier.snapshot, settings) : camera);
    const std::shared_ptr<const Shapes> earlier_shapes = flatten(earlier.snapshot);
    const Filmed now{data_.stage->shapes(), camera};
    const Filmed before{*earlier_shapes, earlier_camera};
    still.data = make_data(data_.renderer->take_film(), settings.channel, &now, &before);
}

}  // namespace candela
