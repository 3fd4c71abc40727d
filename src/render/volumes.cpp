#include "render/volumes.h"

#include <ranges>

namespace candela {

shading::VolumeRecord volume_record(const Volume& volume, const dmat4& world_from_volume, const RenderSpace& space) {
    const dmat3 axes(world_from_volume);
    const dvec3 x = glm::normalize(axes[0]);
    const dvec3 z = glm::normalize(glm::cross(x, axes[1]));
    const dvec3 stretch(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    const vec3 half_size = glm::abs(dvec3(volume.half_size)) * stretch * space.scale;
    const bool sphere = volume.shape == Volume::Shape::sphere;
    // Even with no blend, a wall that lies on the surface must count as inside.
    const float blend = std::max(static_cast<float>(volume.blend * space.scale), 1e-3f * shading::largest(half_size));
    return {.centre = space.point(world_from_volume[3]),
            .volume_from_render = glm::transpose(dmat3(x, glm::cross(z, x), z)),
            .half_size = sphere ? vec3(shading::largest(half_size)) : half_size,
            .blend = std::max(blend, 1e-20f),
            .sphere = sphere ? 1u : 0u};
}

Look look_at(const dvec3& position, const std::vector<Placed<PostVolume>>& volumes, const Look& outside) {
    Look look = outside;
    const std::vector<Placed<PostVolume>> ordered = by_precedence(volumes);
    for (const Placed<PostVolume>& placed : std::views::reverse(ordered)) {
        const float weight = shading::volume_weight(
            volume_record(placed.component.volume, placed.world_from_volume, {.origin = position}), vec3(0));
        for_each_field_pair(look, placed.component.look,
                            [&](float& value, float inside) { value = std::lerp(value, inside, weight); });
    }
    return look;
}

}  // namespace candela
