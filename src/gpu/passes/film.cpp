#include "gpu/passes/film.h"

#include "core/profile.h"

namespace candela::gpu {
namespace {

constexpr uint32_t occlusion_shader[]{
#include "gpu/spirv/occlusion.inc"
};
constexpr uint32_t reflect_shader[]{
#include "gpu/spirv/reflect.inc"
};
constexpr uint32_t resolve_shader[]{
#include "gpu/spirv/resolve.inc"
};
constexpr uint32_t shade_shader[]{
#include "gpu/spirv/shade.inc"
};
constexpr uint32_t develop_shader[]{
#include "gpu/spirv/develop.inc"
};

// `group` is the shader's local size.
void run_over_pixels(Recorder& recorder, std::string_view pass, std::span<const uint32_t> shader, uvec2 size,
                     uvec2 group = {8, 8}) {
    recorder.pass(pass);
    recorder.dispatch(shader, {(size + group - 1u) / group, 1});
}

}  // namespace

void GpuFilm::prepare(FrameRecord& frame, Shot::Purpose purpose, double scale) {
    size_ = frame.size;
    purpose_ = purpose;
    scale_ = scale;
    const size_t pixels = size_t{size_.x} * size_.y;
    occlusion_.provide(device_, frame.occlusion, has(frame.flags, frame_has_occlusion) ? pixels : 0);
    mirrors_.provide(device_, frame.mirrors, has(frame.flags, frame_has_reflections) ? pixels : 0);
    reflections_.provide(device_, frame.reflections, has(frame.flags, frame_has_reflections) ? pixels : 0);
    lenses_.provide(device_, frame.lenses, has(frame.flags, frame_has_refraction) ? pixels : 0);
    shaded_.provide(device_, frame.shaded, pixels);
    lit_.provide(device_, frame.lit, pixels);
    unlit_.provide(device_, frame.unlit, pixels);
    picture_.provide(device_, frame.picture, pixels);
}

void GpuFilm::find_occlusion(Recorder& recorder, const FrameRecord& frame) const {
    if (!has(frame.flags, frame_has_occlusion)) return;
    run_over_pixels(recorder, "occlusion", occlusion_shader, size_);
}

void GpuFilm::shade(Recorder& recorder) const { run_over_pixels(recorder, "shade", shade_shader, size_); }

void GpuFilm::find_reflections(Recorder& recorder, const FrameRecord& frame) const {
    if (!has(frame.flags, frame_has_reflections)) return;
    run_over_pixels(recorder, "reflections", reflect_shader, size_);
}

void GpuFilm::resolve(Recorder& recorder) const { run_over_pixels(recorder, "resolve", resolve_shader, size_); }

void GpuFilm::develop(Recorder& recorder) const {
    if (purpose_ != Shot::Purpose::picture) return;
    run_over_pixels(recorder, "develop", develop_shader, size_, {32, 4});
}

Film GpuFilm::download(Staging& staging) const {
    const Zone zone("download");
    const auto fetch = [&]<class Pixel>(Image<Pixel>& image, const Buffer& buffer) {
        image = Image<Pixel>(size_);
        staging.download(buffer, image.pixels());
    };
    Film film;
    if (purpose_ == Shot::Purpose::picture) {
        fetch(film.picture, picture_);
        return film;
    }
    fetch(film.lit, lit_);
    if (purpose_ == Shot::Purpose::depth) return depth_film(film.lit, scale_);
    fetch(film.unlit, unlit_);
    return film;
}

}  // namespace candela::gpu
