#include "engine/live_view.h"

#include "core/stopwatch.h"
#include "engine/camera.h"
#include "engine/devices.h"

namespace candela {
namespace {

// The CPU's first pass is this many times narrower, so that it can follow a drag.
constexpr uint32_t preview_factor = 4;

// About how many frames a scene is looked at for, which tells how much preparing is worth.
constexpr uint32_t expected_frames = 100;

void add_to_mean(Image<vec4>& mean, const Image<vec4>& image, float share) {
    for (size_t i = 0; i < mean.pixels().size(); ++i)
        mean.pixels()[i] = glm::mix(mean.pixels()[i], image.pixels()[i], share);
}

}  // namespace

void LiveView::open_own_gpu() {
    if (choice_.kind == DeviceChoice::Kind::cpu) fail("the CPU was asked for");
    const auto choose = [&](const std::vector<GpuInfo>& gpus) {
        const size_t index = choose_gpu(gpus, choice_, Mode::raster);
        gpu_info_ = gpus[index];
        return index;
    };
    device_ = open_gpu(choose, true, choice_.kind == DeviceChoice::Kind::gpu);
}

void LiveView::check_gpu(Mode mode) {
    if (gpu_presenter_ != nullptr) {
        device_ = gpu_presenter_->device();
        gpu_info_ = gpu_presenter_->gpu();
    } else if (presenter_ != nullptr) {
        fail("{} mode needs a GPU, and this window has none", to_text(mode));
    } else if (!gpu_info_) {
        if (const Result<> opened = guarded([&] { open_own_gpu(); }); !opened)
            gpu_info_ = std::unexpected(opened.error());
    }
    const GpuInfo info = value_or_fail(gpu_info_.value_or(GpuInfo{}));
    choose_gpu({info}, {choice_.kind}, mode);
}

const std::shared_ptr<GpuRenderer>& LiveView::gpu_renderer(Mode mode) {
    check_gpu(mode);
    if (!gpu_) gpu_ = make_gpu_renderer(device_, guarded([&] { check_gpu(Mode::forward); }).has_value(), cache_store());
    return gpu_;
}

bool LiveView::needs_cpu(const Request& request) {
    const Mode mode = request.settings.mode;
    if (!runs_on_cpu(mode) || choice_.kind == DeviceChoice::Kind::gpu) return false;
    return too_large_.lock() == request.subject || !guarded([&] { check_gpu(mode); });
}

void LiveView::set_stage(const Request& request, const Settings& settings) {
    const Mode mode = settings.mode;
    if (on_cpu_ && !cpu_renderers_[mode]) cpu_renderers_[mode] = make_cpu_renderer(mode);
    const std::shared_ptr<Renderer> renderer = on_cpu_ ? cpu_renderers_[mode] : gpu_renderer(mode);
    if (!stage_) stage_ = std::make_unique<Stage>(settings, Shot::Purpose::picture, expected_frames, renderer);
    stage_->change(settings, renderer);
    stage_->hold_light(request.light, request.edited);
    if (request.subject != last_.subject || request.lightings != last_.lightings) stage_->start_over();
}

LiveView::Frame LiveView::draw(const Request& request, const Monitor& monitor) {
    const Result<Frame> first = guarded([&] { return draw_on_device(request, monitor); });
    if (first) return *first;
    std::string warning = fall_back_or_fail(first.error(), request.settings);
    too_large_ = request.subject;
    stage_.reset();
    gpu_.reset();
    Frame frame = draw_on_device(request, monitor);
    frame.warnings.push_back(std::move(warning));
    return frame;
}

LiveView::Frame LiveView::draw_on_device(const Request& request, const Monitor& monitor) {
    const Stopwatch clock;
    Settings settings = request.settings;
    const bool changed = request != last_;
    const bool playing = request.subject == last_.subject && request.time != last_.time;
    if (changed) passes_ = 0;
    using enum OutputChannel;
    for (const auto& [channel, show] : {std::pair{depth, Inspection::depth},
                                        {normal, Inspection::normal},
                                        {albedo, Inspection::albedo},
                                        {motion, Inspection::motion}}) {
        if (settings.channel == channel) settings.show = show;
    }
    on_cpu_ = needs_cpu(request);
    const bool refines = on_cpu_ && settings.mode == Mode::path;
    if (refines) {
        if (passes_ == 0) settings.samples = 1;
        settings.seed += passes_;
        if (passes_ == 0) settings.resolution = glm::max(settings.resolution / preview_factor, 1u);
    }
    set_stage(request, settings);
    last_ = request;

    Snapshot snapshot = request.snapshot;
    Frame frame{.bounds = snapshot.bounds()};
    for (const PlacedCamera& camera : snapshot.cameras) frame.camera_names.push_back(name_of(camera));
    std::optional<PlacedCamera> camera;
    if (request.world_from_view) camera = {.camera = request.lens, .world_from_view = *request.world_from_view};
    const bool from_scene = !camera && uses_scene_camera(snapshot, settings);
    frame.camera = stage_->show(std::move(snapshot), request.time, camera, monitor);
    frame.camera_name = from_scene ? name_of(frame.camera) : "free";
    // Finding it may take a ray, which is not worth casting in each frame of an animation.
    if (!camera && (focus_ == 0 || std::exchange(was_playing_, playing) != playing || (changed && !playing)))
        focus_ = find_focus(frame, settings.camera, from_scene, monitor);
    frame.focus = focus_;
    frame.report = stage_->draw(refines ? Monitor{.stop = monitor.stop} : monitor);
    if (monitor.stopped()) {
        passes_ = 0;
        fail_stopped();
    }
    if (refines) refine(request, frame);
    if (on_cpu_ && !refines) film_ = stage_->renderer().take_film();
    frame.warnings = stage_->take_warnings();
    frame.exposure = stage_->exposure();
    frame.device = stage_->renderer().device_name();
    frame.milliseconds = clock.milliseconds();
    return frame;
}

// Its target, the middle of what it frames or, for one that a file placed, whatever it looks straight at.
double LiveView::find_focus(const Frame& frame, const CameraSettings& wanted, bool from_scene, const Monitor& monitor) {
    const dmat4& camera = frame.camera.world_from_view;
    const double seen = from_scene && !wanted.target ? stage_->depth_at(vec2(0), monitor) : 0;
    if (seen > 0) return seen;
    const double ahead = glm::dot(dvec3(camera[3]) - wanted.target.value_or(frame.bounds.centre()), dvec3(camera[2]));
    if (wanted.target && ahead > 0) return ahead;
    return std::max(ahead, frame.bounds.radius() > 0 ? frame.bounds.radius() / 4 : 1);
}

void LiveView::refine(const Request& request, Frame& frame) {
    Film film = stage_->renderer().take_film();
    if (passes_ <= 1) {
        film_ = std::move(film);
    } else {
        add_to_mean(film_.lit, film.lit, 1 / static_cast<float>(passes_));
        add_to_mean(film_.unlit, film.unlit, 1 / static_cast<float>(passes_));
    }
    film_.picture = develop(film_, stage_->display());
    frame.report.samples *= passes_++;
    frame.report.settled = frame.report.samples >= quality_level(request.settings).live_samples();
}

LentPicture LiveView::take_picture() { return on_cpu_ ? lend(std::move(film_.picture)) : gpu_->lend_picture(); }

void LiveView::hand_over() {
    if (on_cpu_) {
        presenter_->take(film_.picture);
    } else {
        gpu_presenter_->take_from(*gpu_, last_.settings.resolution);
    }
}

}  // namespace candela
