#pragma once

#include "engine/stage.h"
#include "gpu/presenter.h"

namespace candela {

// A scene as it is watched, frame after frame, in whichever mode is asked for. draw() may run on any thread, and take
// long; meanwhile only the presenter may be used. Its functions throw Failure.
class LiveView {
public:
    struct Request {
        std::shared_ptr<const void> subject;  // What is shown. Another is framed, lit and exposed anew.
        Snapshot snapshot;
        double time = 0;
        Settings settings;
        std::optional<dmat4> world_from_view;  // With `lens`, it stands in for the settings' camera.
        Camera lens;
        std::shared_ptr<const ProbeGrid> light;  // See Stage::hold_light() for these two.
        bool edited = false;
        uint32_t lightings = 0;  // Add one to find the light, the probes and the exposure again.

        bool operator==(const Request&) const = default;
    };

    struct Frame {
        FrameReport report;
        double milliseconds = 0;
        PlacedCamera camera;
        std::string camera_name;
        double focus = 0;  // How far ahead the subject of the settings' camera is, in metres.
        WorldBounds bounds;
        std::vector<std::string> camera_names;
        float exposure = 0;
        std::string device;
        Warnings warnings;
    };

    // `choice` is what the presenter's GPU was chosen by, if it has one. With no presenter, it opens a GPU of its own.
    LiveView(Presenter* presenter, const DeviceChoice& choice)
        : presenter_(presenter), gpu_presenter_(dynamic_cast<GpuPresenter*>(presenter)), choice_(choice) {}

    Frame draw(const Request& request, const Monitor& monitor);

    // The depth in metres at a place in the last frame, or 0. It must follow hand_over().
    double depth_at(vec2 place) { return stage_ ? stage_->depth_at(place) : 0; }

    // Gives the presenter the last frame.
    void hand_over();

    // The last frame, where there is no presenter.
    LentPicture take_picture();

    void replace_shaders(const ShaderCode& code) { gpu_renderer(Mode::raster)->replace_shaders(code); }

private:
    void check_gpu(Mode mode);
    void open_own_gpu();
    const std::shared_ptr<GpuRenderer>& gpu_renderer(Mode mode);
    bool needs_cpu(const Request& request);
    Frame draw_on_device(const Request& request, const Monitor& monitor);
    void set_stage(const Request& request, const Settings& settings);
    double find_focus(const Frame& frame, const CameraSettings& wanted, bool from_scene, const Monitor& monitor);
    void refine(const Request& request, Frame& frame);

    Presenter* presenter_;
    GpuPresenter* gpu_presenter_;
    DeviceChoice choice_;
    std::shared_ptr<const gpu::Device> device_;
    std::optional<Result<GpuInfo>> gpu_info_;  // Once it has been looked for.
    std::shared_ptr<GpuRenderer> gpu_;
    std::map<Mode, std::shared_ptr<Renderer>> cpu_renderers_;
    std::unique_ptr<Stage> stage_;
    Request last_;
    double focus_ = 0;
    bool was_playing_ = false;
    uint32_t passes_ = 0;  // That the CPU has traced since anything changed.
    Film film_;            // The CPU's.
    bool on_cpu_ = false;
    std::weak_ptr<const void> too_large_;  // For the GPU.
};

}  // namespace candela
