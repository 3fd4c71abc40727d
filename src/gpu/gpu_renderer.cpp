#include "gpu/gpu_renderer.h"

#include "core/profile.h"
#include "gpu/rasteriser.h"
#include "gpu/trace/path_tracer.h"

namespace candela {
namespace gpu {
namespace {

uint64_t allowed_bytes(const Settings& settings) {
    return settings.gpu_memory ? uint64_t{*settings.gpu_memory} << 20 : UINT64_MAX;
}

class EveryModeRenderer final : public GpuRenderer {
public:
    EveryModeRenderer(std::shared_ptr<const Device> device, bool forward, Store store)
        : shop_(std::move(device)), forward_(forward), store_(std::move(store)) {}

    // A window goes on using the device.
    ~EveryModeRenderer() override { shop_.device->limit_memory(UINT64_MAX); }

    [[nodiscard]] std::string device_name() const override { return shop_.device->info().name; }

    // The rest is for geometry, the frame and other programs.
    [[nodiscard]] size_t texture_room(const Settings& settings) const override {
        return std::min(shop_.device->info().memory, allowed_bytes(settings)) / 5 * 3;
    }

    FrameReport draw(const RenderScene& scene, const Shot& shot, const Monitor& monitor) override {
        const Zone zone("draw");
        const Settings& settings = shot.settings;
        const bool traced = settings.mode == Mode::path;
        // Past the GPU's own memory a driver may use the host's, where rays would crawl.
        const uint64_t all = casts_rays(settings.mode) ? shop_.device->info().memory : UINT64_MAX;
        shop_.device->limit_memory(std::min(all, allowed_bytes(settings)));
        if (traced && !tracer_) tracer_ = std::make_unique<PathTracer>(shop_);
        if (!traced && !rasteriser_) rasteriser_ = std::make_unique<Rasteriser>(shop_, forward_);
        if (settings.mode == Mode::hybrid) rasteriser_->allow_rays();
        shop_.pipelines.compile(store_, scene.materials().any_has(material_finished));

        FrameReport report;
        drawn_ = traced ? tracer_->draw(scene, shot, monitor, report) : rasteriser_->draw(scene, shot, monitor, report);
        depth_scale_ = shot.purpose == Shot::Purpose::depth ? scene.space().scale : 0;
        report.device_bytes = shop_.device->bytes_in_use();
        return report;
    }

    Film take_film() override {
        const Zone zone("download");
        if (drawn_.film == nullptr) return {.picture = shop_.staging.download<Rgba8>(picture(), drawn_.size)};
        const auto layer = [&](const Buffer* buffer) {
            return buffer != nullptr ? shop_.staging.download<vec4>(*buffer, drawn_.size) : Image<vec4>();
        };
        if (depth_scale_ > 0) return depth_film(layer(&drawn_.film->lit), depth_scale_);
        return {layer(&drawn_.film->lit), layer(drawn_.has_unlit ? &drawn_.film->unlit : nullptr), layer(drawn_.albedo),
                layer(drawn_.normal)};
    }

    [[nodiscard]] const Buffer& picture() const override { return shop_.picture.buffer(); }

    // One is shown while the next is drawn into another.
    LentPicture lend_picture() override {
        const auto is_free = [](const std::shared_ptr<Landing>& landing) { return landing.use_count() == 1; };
        const auto found = std::ranges::find_if(landings_, is_free);
        const auto landing =
            found != landings_.end() ? *found : landings_.emplace_back(std::make_shared<Landing>(shop_.device));
        const std::span<std::byte> bytes =
            shop_.staging.fetch(picture(), 0, area(drawn_.size) * sizeof(Rgba8), landing->buffer);
        return {drawn_.size, {reinterpret_cast<Rgba8*>(bytes.data()), area(drawn_.size)}, landing};
    }

    void replace_shaders(const ShaderCode& code) override {
        shop_.pipelines.replace(code);
        shop_.temporal.forget();
        if (rasteriser_) rasteriser_->forget();
        if (tracer_) tracer_->forget();
    }

private:
    struct Landing {
        std::shared_ptr<const Device> device;
        Buffer buffer;
    };

    Workshop shop_;
    std::vector<std::shared_ptr<Landing>> landings_;
    bool forward_;
    Store store_;
    std::unique_ptr<Rasteriser> rasteriser_;
    std::unique_ptr<PathTracer> tracer_;
    Drawn drawn_;
    double depth_scale_ = 0;
};

}  // namespace
}  // namespace gpu

std::shared_ptr<const gpu::Device> open_gpu(const GpuChooser& choose, bool rays, bool software) {
    auto instance = std::make_shared<const gpu::Instance>(std::vector<const char*>{}, software);
    const size_t index = choose(instance->gpus);
    return std::make_shared<const gpu::Device>(std::move(instance), index, rays);
}

std::unique_ptr<GpuRenderer> make_gpu_renderer(std::shared_ptr<const gpu::Device> device, bool forward, Store store) {
    return std::make_unique<gpu::EveryModeRenderer>(std::move(device), forward, std::move(store));
}

}  // namespace candela
