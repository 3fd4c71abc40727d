#include "engine/denoiser.h"

#include <OpenImageDenoise/oidn.hpp>

#include "core/parallel.h"
#include "core/profile.h"

namespace candela {

struct Denoiser::State {
    oidn::DeviceRef device = oidn::newDevice(oidn::DeviceType::CPU);
    oidn::FilterRef filter;

    void check() {
        const char* message = nullptr;
        const oidn::Error error = device.getError(message);
        if (error != oidn::Error::None && error != oidn::Error::Cancelled) fail("the denoiser failed: {}", message);
    }
};

std::string Denoiser::lack() {
    return __builtin_cpu_supports("sse4.1") ? "" : "Open Image Denoise needs a CPU with SSE4.1";
}

bool Denoiser::denoise(Film& film, float exposure, const Monitor& monitor) {
    const Zone zone("denoise");
    if (!state_) {
        auto state = std::make_shared<State>();
        state->check();
        state->device.set("numThreads", static_cast<int>(thread_count()));
        state->device.set("setAffinity", false);
        state->device.commit();
        state->filter = state->device.newFilter("RT");
        state->check();
        state_ = std::move(state);
    }

    Image<vec4> clean = film.lit;
    const uvec2 size = film.lit.size();
    oidn::FilterRef& filter = state_->filter;
    const auto attach = [&](const char* name, auto& image) {
        filter.setImage(name, image.pixels().data(), oidn::Format::Float3, size.x, size.y, 0, sizeof(image[0, 0]));
    };
    attach("color", film.lit);
    attach("albedo", film.albedo);
    attach("normal", film.normal);
    attach("output", clean);
    filter.set("hdr", true);
    filter.set("inputScale", exposure);
    filter.set("maxMemoryMB", 1024);
    Monitor watcher = monitor;
    const auto go_on = [](void* user, double share) {
        const auto& given = *static_cast<const Monitor*>(user);
        if (given.report) given.report("denoising", share);
        return !given.stopped();
    };
    filter.setProgressMonitorFunction(go_on, &watcher);
    filter.commit();
    filter.execute();
    state_->check();
    if (monitor.stopped()) return false;

    // The filter knows nothing of coverage, and may spread a little light to where nothing is.
    for (vec4& pixel : clean.pixels()) pixel = pixel.w > 0 ? pixel : vec4(0);
    film.lit = std::move(clean);
    return true;
}

}  // namespace candela
