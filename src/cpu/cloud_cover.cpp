#include "cpu/cloud_cover.h"

namespace candela {

const vec4* CloudCover::paint(const shading::CloudRecord& clouds, const RenderScene& scene, const shading::View& view,
                              uvec2 size) {
    using namespace shading;
    const Digest content = Digest().add(clouds, view, size, scene.revisions().lights, scene.revisions().environment);
    if (content_ != content) {
        const std::vector<SunRecord> suns = scene.drawn_suns();
        const Image<vec4>& backdrop = scene.environment().backdrop();
        const vec3 overhead = map_at(backdrop.pixels().data(), backdrop.size(), {0.5f, 0});
        cover_ = paint_clouds(clouds, suns.empty() ? SunRecord{{0, 1, 0}} : suns[0],
                              under_ceiling(overhead, scene.environment_ceiling()), view, size);
        content_ = content;
    }
    return cover_.pixels().data();
}

}  // namespace candela
