#include "engine/denoiser.h"

#include <OpenImageDenoise/oidn.hpp>

#include "core/parallel.h"
#include "core/profile.h"

namespace candela {

namespace {

// The filter knows nothing of coverage, and would darken edges toward the nothing beside them. So it gets a layer as if
// that covered every pixel, and went on for a few pixels more.
Image<vec4> spread_out(const Image<vec4>& layer, const Image<vec4>& lit) {
    constexpr int reach = 3;
    Image<vec4> spread(layer.size());
    parallel_for(layer.height(), [&](size_t y) {
        for (size_t x = 0; x < layer.width(); ++x) {
            const int steps = lit[x, y].w > 0 ? 0 : reach;
            vec4 sum(0, 0, 0, 1e-20f);
            for (int down = -steps; down <= steps; ++down) {
                for (int across = -steps; across <= steps; ++across) {
                    const ivec2 other = glm::clamp(ivec2(x, y) + ivec2(across, down), ivec2(0), ivec2(lit.size()) - 1);
                    const float coverage = lit[other.x, other.y].w;
                    if (coverage > 0)
                        sum += vec4(vec3(layer[other.x, other.y]), coverage) /
                               static_cast<float>(1 << (std::abs(down) + std::abs(across)));
                }
            }
            spread[x, y] = sum / sum.w;
        }
    });
    return spread;
}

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

// The ground's albedo or its normal, as far as it covers each pixel.
Image<vec4> guide_for(Image<vec4> ground, const vec3& value) {
    for (vec4& pixel : ground.pixels()) pixel = vec4(value * pixel.w, 0);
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
    const auto cleaned = [&](Image<vec4> noisy, Image<vec4> albedo, Image<vec4> normal, float scale) {
        oidn::FilterRef& filter = state_->filter;
        const auto attach = [&](const char* name, Image<vec4>& image) {
            filter.setImage(name, image.pixels().data(), oidn::Format::Float3, image.width(), image.height(), 0,
                            sizeof(vec4));
        };
        attach("color", noisy);
        attach("albedo", albedo);
        attach("normal", normal);
        attach("output", noisy);
        filter.set("hdr", true);
        filter.set("inputScale", scale);
        filter.set("maxMemoryMB", 1024);
        filter.setProgressMonitorFunction(go_on, &watcher);
        filter.commit();
        filter.execute();
        state_->check();
        return noisy;
    };

    const Image<vec4> lit = cleaned(spread_out(film.lit, film.lit), spread_out(film.albedo, film.lit),
                                    spread_out(film.normal, film.lit), exposure);
    Image<vec4> ground = ground_light(film);
    if (!ground.empty()) ground = cleaned(ground, guide_for(ground, vec3(1)), guide_for(ground, {0, 1, 0}), 1);
    if (monitor.stopped()) return false;

    for (size_t i = 0; i < lit.pixels().size(); ++i)
        film.lit.pixels()[i] = vec4(vec3(lit.pixels()[i]), 1) * film.lit.pixels()[i].w;
    replace_ground_light(film, ground);
    return true;
}

}  // namespace candela
