#include "gpu/passes/film.h"

#include "core/profile.h"

namespace candela::gpu {
namespace {

constexpr uint32_t shade_shader[]{
#include "gpu/spirv/shade.inc"
};
constexpr uint32_t develop_shader[]{
#include "gpu/spirv/develop.inc"
};

uvec3 groups_over(uvec2 size, uvec2 group) { return {(size + group - 1u) / group, 1}; }

}  // namespace

void GpuFilm::prepare(FrameRecord& frame, Shot::Purpose purpose, double scale) {
    size_ = frame.size;
    purpose_ = purpose;
    scale_ = scale;
    const size_t pixels = size_t{size_.x} * size_.y;
    lit_.reserve(device_, pixels * sizeof(vec4));
    unlit_.reserve(device_, pixels * sizeof(vec4));
    picture_.reserve(device_, pixels * sizeof(Rgba8));
    frame.lit = lit_.address<vec4>();
    frame.unlit = unlit_.address<vec4>();
    frame.picture = picture_.address<uint32_t>();
}

void GpuFilm::shade(Recorder& recorder) const {
    recorder.pass("shade");
    recorder.dispatch(shade_shader, groups_over(size_, {8, 8}));
}

void GpuFilm::develop(Recorder& recorder) const {
    if (purpose_ != Shot::Purpose::picture) return;
    recorder.pass("develop");
    recorder.dispatch(develop_shader, groups_over(size_, {32, 4}));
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
