#pragma once

#include "render/renderer.h"

namespace candela {

// Wide enough that a path finds a small light through a sharp lobe without a firefly.
constexpr float regularised_roughness = 0.25f;

// For either path tracer, with the scene's tables in the host's memory. It has no light tree, clouds or ground lights.
shading::Tracing tracing_for(const RenderScene& scene, const Shot& shot);

// The clouds that a tracer's camera sees. It marches through them once, at half the picture's size.
shading::CloudRecord traced_clouds(const RenderScene& scene, const Shot& shot);

// The light that falls on level ground from the environment and the suns.
class GroundLight {
public:
    // Fills in the job's `ground_lux`, and says whether the directions have changed.
    bool update(const RenderScene& scene, shading::Tracing& job);
    [[nodiscard]] const std::vector<vec3>& directions() const { return directions_; }

private:
    Digest content_;
    std::vector<vec3> directions_;
    float lux_ = 0;
};

}  // namespace candela
