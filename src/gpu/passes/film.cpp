#include "gpu/passes/film.h"

namespace candela::gpu {

namespace {

bool traces_sharp_mirrors(const FrameRecord& frame) {
    return has(frame.flags, frame_is_hybrid) && frame.reflection_steps > 0 && frame.reflection_halvings > 0;
}

}  // namespace

bool FilmBuffers::provide(const Device& device, FilmRecord& record, const FrameRecord& frame, size_t pixels) {
    const bool fresh = lit.provide(device, record.lit, pixels);
    return unlit.provide(device, record.unlit, has(frame.flags, frame_has_unlit) ? pixels : 0) || fresh;
}

GpuFilm::GpuFilm(Pipelines& pipelines, bool forward)
    : device_(pipelines.device()),
      occlude_(pipelines.add({"occlusion.comp"})),
      smooth_(pipelines.add({"smooth_occlusion.comp"})),
      shade_(pipelines.add({"shade.comp"})),
      gather_(forward ? &pipelines.add({"shade.comp", 1}) : nullptr),
      blend_(pipelines.add({"blend.comp"})),
      reflect_(pipelines.add({"reflect.comp"})),
      resolve_(pipelines.add({"resolve.comp"})) {}

void GpuFilm::prepare(FrameRecord& frame) {
    const auto room = [&](bool used, uint32_t halvings = 0) { return used ? area(halved(frame.size, halvings)) : 0; };
    horizons_.provide(device_, frame.horizons, room(frame.occlusion_directions > 0, frame.occlusion_halvings));
    occlusion_.provide(device_, frame.occlusion, room(frame.occlusion_directions > 0));
    mirrors_.provide(device_, frame.mirrors, room(frame.reflection_steps > 0));
    reflections_.provide(
        device_, frame.reflections,
        room(frame.reflection_steps > 0, frame.reflection_halvings) + room(traces_sharp_mirrors(frame)));
    lenses_.provide(device_, frame.lenses, room(has(frame.flags, frame_has_glass)));
    shaded_.provide(device_, frame.shaded, frame, room(needs_resolving(frame.flags, frame.reflection_steps)));
    film_.provide(device_, frame.film, frame, room(true));
}

void GpuFilm::find_occlusion(Recorder& recorder, const FrameRecord& frame, const TracedEffects* rays) const {
    if (frame.occlusion_directions == 0) return;
    recorder.pass(rays != nullptr ? "traced occlusion" : "occlusion");
    recorder.cover(rays != nullptr ? rays->occlude : occlude_, halved(frame.size, frame.occlusion_halvings));
    recorder.cover(smooth_, frame.size);
}

void GpuFilm::shade(Recorder& recorder, const FrameRecord& frame, const TracedEffects* rays) const {
    recorder.pass("shade");
    recorder.cover(rays != nullptr ? rays->shade : frame.msaa > 0 ? *gather_ : shade_, frame.size);
}

void GpuFilm::blend(Recorder& recorder, const FrameRecord& frame) const {
    if (!has(frame.flags, frame_has_layers)) return;
    recorder.pass("blend");
    recorder.cover(blend_, frame.size);
}

void GpuFilm::find_reflections(Recorder& recorder, const FrameRecord& frame, const TracedEffects* rays) const {
    if (frame.reflection_steps == 0) return;
    recorder.pass(rays != nullptr ? "traced reflections" : "reflections");
    recorder.cover(rays != nullptr ? rays->reflect : reflect_, halved(frame.size, frame.reflection_halvings));
    if (rays != nullptr && traces_sharp_mirrors(frame)) recorder.cover(rays->reflect, frame.size, {1, 0, 0, 0});
}

void GpuFilm::resolve(Recorder& recorder, const FrameRecord& frame) const {
    if (!needs_resolving(frame.flags, frame.reflection_steps)) return;
    recorder.pass("resolve");
    recorder.cover(resolve_, frame.size);
}

}  // namespace candela::gpu
