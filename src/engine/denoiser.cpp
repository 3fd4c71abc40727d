#include "engine/denoiser.h"

#include <OpenImageDenoise/oidn.hpp>

#include "core/parallel.h"
#include "core/profile.h"

namespace candela {

namespace {

// The share of its light that the ground gets, as a grey picture, with in w the share of the pixel that it covers.
// It is empty if there are no shadows.
Image<vec4> ground_light(const Film& film) {
    if (std::ranges::none_of(film.albedo.pixels(), [](const vec4& pixel) { return pixel.w > 0; })) return {};
    Image<vec4> ground(film.lit.size());
    for (size_t i = 0; i < ground.pixels().size(); ++i) {
        const float shadow = film.albedo.pixels()[i].w;
        const float open = shading::saturate(1 - film.lit.pixels()[i].w - film.unlit.pixels()[i].w + shadow);
        ground.pixels()[i] = vec4(vec3(std::max(open - shadow, 0.0f)), open);
    }
    return ground;
}

// Where no sample near a pixel found a shadow, it stays quite clear.
void replace_ground_light(Film& film, const Image<vec4>& ground) {
    parallel_for(ground.height(), [&](size_t y) {
        for (size_t x = 0; x < ground.width(); ++x) {
            float nearby = 0;
            for (int i = 0; i < 25; ++i) {
                const ivec2 other =
                    glm::clamp(ivec2(x, y) + ivec2(i % 5, i / 5) - 2, ivec2(0), ivec2(ground.size()) - 1);
                nearby = std::max(nearby, film.albedo[other.x, other.y].w);
            }
            const vec4& light = ground[x, y];
            film.unlit[x, y].w +=
                std::clamp(light.w - shading::average(light), 0.0f, std::min(light.w, nearby)) - film.albedo[x, y].w;
        }
    });
}

}  // namespace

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

    Monitor watcher = monitor;
    const auto go_on = [](void* user, double share) {
        const auto& given = *static_cast<const Monitor*>(user);
        if (given.report) given.report("denoising", share);
        return !given.stopped();
    };
    const auto cleaned = [&](Image<vec4>& noisy, float scale) {
        Image<vec4> clean = noisy;
        oidn::FilterRef& filter = state_->filter;
        const auto attach = [&](const char* name, Image<vec4>& image) {
            filter.setImage(name, image.pixels().data(), oidn::Format::Float3, image.width(), image.height(), 0,
                            sizeof(vec4));
        };
        attach("color", noisy);
        attach("albedo", film.albedo);
        attach("normal", film.normal);
        attach("output", clean);
        filter.set("hdr", true);
        filter.set("inputScale", scale);
        filter.set("maxMemoryMB", 1024);
        filter.setProgressMonitorFunction(go_on, &watcher);
        filter.commit();
        filter.execute();
        state_->check();
        return clean;
    };

    Image<vec4> lit = cleaned(film.lit, exposure);
    Image<vec4> ground = ground_light(film);
    if (!ground.empty()) ground = cleaned(ground, 1);
    if (monitor.stopped()) return false;

    // The filter knows nothing of coverage, and may spread a little light to where nothing is.
    for (vec4& pixel : lit.pixels()) pixel = pixel.w > 0 ? pixel : vec4(0);
    film.lit = std::move(lit);
    replace_ground_light(film, ground);
    return true;
}

}  // namespace candela
