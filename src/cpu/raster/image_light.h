#pragma once

#include "cpu/raster/job.h"
#include "render/render_scene.h"

namespace candela {

// The environment, blurred for each roughness and projected onto harmonics. Where a GPU draws samples of each lobe,
// this weighs every texel of a small copy, which is less work and has no noise.
class ImageLight {
public:
    // Gives the frame both. It says whether they were made anew, which they are not for another map with the same
    // texels.
    bool update(shading::RasterFrame& frame, const RenderScene& scene, const RasterKernel& kernel);

private:
    uint64_t revision_ = 0;
    Digest content_;
    std::vector<vec4> blurred_;
    std::array<vec4, shading::harmonic_count> harmonics_{};
};

}  // namespace candela
