#pragma once

#include "cpu/raster/workshop.h"
#include "render/raster/cascades.h"

namespace candela {

// The brightest sun's cascades, and a cube around each of the brightest lamps. Each is kept for as long as it serves.
class ShadowMaps {
public:
    // Gives the job's frame its maps. `spheres` are around its instances.
    void update(RasterJob& job, const RenderScene& scene, std::span<const vec4> spheres, RasterWorkshop& shop,
                PassClock& clock);

private:
    struct Maps {
        // It says whether they lost what they held.
        bool provide(size_t count);

        HugeArray<float> texels;
        size_t size = 0;
    };

    Cascades cascades_;
    Maps sun_;
    Maps lamps_;
    std::vector<Digest> cubes_;  // What each was drawn from.
};

}  // namespace candela
