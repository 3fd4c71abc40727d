#pragma once

#include "render/render_scene.h"

namespace candela {

// The clouds over a view, painted again only when they would differ.
class CloudCover {
public:
    const vec4* paint(const shading::CloudRecord& clouds, const RenderScene& scene, const shading::View& view,
                      uvec2 size);

private:
    Digest content_;
    Image<vec4> cover_;
};

}  // namespace candela
