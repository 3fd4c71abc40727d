#include "runtime/edit/outline.h"

#include "runtime/edit/viewport.h"

namespace candela {

void Outliner::find_line(const Seen& seen, const Monitor& monitor) {
    const Settings settings{.mode = Mode::raster,
                            .device = {DeviceChoice::Kind::cpu},
                            .resolution = glm::max(seen.size / seen.step, 1u),
                            .raster = {.render_scale = 1}};
    if (!stage_) stage_ = std::make_unique<Stage>(settings, Shot::Purpose::depth, 1);
    stage_->change(settings);
    stage_->show(seen.shapes, 0, seen.camera, monitor);
    stage_->draw(monitor);
    const Image<float> depth = stage_->renderer().take_film().depth;
    line_.clear();
    const auto mark = [&](ivec2 corner) {
        for (int i = 0; i < seen.width * seen.width; ++i)
            line_.emplace_back(glm::clamp(corner + ivec2(i % seen.width, i / seen.width) - seen.width / 2, ivec2(0),
                                          ivec2(seen.size) - 1));
    };
    for (uint32_t y = 1; y < depth.height(); ++y) {
        for (uint32_t x = 1; x < depth.width(); ++x) {
            const bool covered = depth[x, y] > 0;
            if (covered != (depth[x - 1, y] > 0) || covered != (depth[x, y - 1] > 0)) mark(uvec2(x, y) * seen.step);
        }
    }
}

void Outliner::paint(const LentPicture& picture, const Snapshot& shapes, const PlacedCamera& camera, int width,
                     bool coarse, const Monitor& monitor) {
    const Seen seen{shapes, camera, picture.size, width, coarse && width > 1 ? 2u : 1u};
    if (std::exchange(seen_, {}) != seen) find_line(seen, monitor);
    seen_ = seen;
    for (const uvec2 pixel : line_) picture.pixels[size_t{pixel.y} * picture.size.x + pixel.x] = selection_colour;
}

}  // namespace candela
