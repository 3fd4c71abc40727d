#include "engine/photographer.h"

#include "engine/devices.h"

namespace candela {

void Photographer::begin(const Settings& settings, Colours colours, Moment first) {
    using enum Shot::Purpose;
    value_or_fail(check_settings(settings));
    stage_.reset();
    if (settings.mode != settings_.mode || settings.device != settings_.device) renderer_.reset();
    settings_ = settings;
    purpose_ = settings.channel == OutputChannel::depth ? depth : colours == Colours::srgb ? picture : radiance;
    first_ = std::move(first);
    warnings_.clear();
    settings_.denoise = settings.denoise && settings.mode == Mode::path && purpose_ != depth;
    if (settings_.denoise && !Denoiser::lack().empty()) {
        warnings_.push_back(Denoiser::lack() + ", so the picture is not denoised");
        settings_.denoise = false;
    }
}

Still Photographer::take(const std::optional<Moment>& moment, const Monitor& monitor) {
    Result<Still> first = guarded([&] { return take_on_device(moment, monitor); });
    if (first) return std::move(*first);
    stage_.reset();
    if (first.error().kind != Error::Kind::usage) renderer_.reset();
    warnings_.push_back(fall_back_or_fail(first.error(), settings_));
    settings_.device.kind = DeviceChoice::Kind::cpu;
    return take_on_device(moment, monitor);
}

void Photographer::show(const Moment& moment, const Monitor& monitor) {
    Settings turned = settings_;
    turned.lighting.rotation += moment.light_turn;
    stage_->change(turned);
    stage_->show(moment.snapshot, moment.time, moment.camera, monitor);
}

Still Photographer::take_on_device(const std::optional<Moment>& moment, const Monitor& monitor) {
    using enum Shot::Purpose;
    if (!renderer_) renderer_ = make_renderer(settings_);
    const bool fresh = !stage_;
    if (fresh) stage_ = std::make_unique<Stage>(settings_, purpose_, 1, renderer_);
    if (fresh || !moment) show(first_, monitor);
    if (moment) show(*moment, monitor);
    warnings_.append_range(stage_->take_warnings());
    FrameReport report = stage_->draw(monitor);
    if (report.samples == 0) fail_stopped();
    Film film = renderer_->take_film();

    const shading::Display& display = stage_->display();
    Still still{.device = renderer_->device_name(), .samples = report.samples, .exposure = stage_->exposure()};
    still.partial = report.stopped || (settings_.denoise && !denoiser_.denoise(film, display.exposure, monitor));
    if (purpose_ == depth) still.depth = std::move(film.depth);
    if (purpose_ == radiance) still.radiance = total_radiance(film, display.background);
    if (purpose_ == picture) still.picture = film.picture.empty() ? develop(film, display) : std::move(film.picture);
    report.sum_passes();
    still.passes = std::move(report.passes);
    still.drew_something = report.drew_something;
    still.warnings = std::exchange(warnings_, {});
    return still;
}

}  // namespace candela
