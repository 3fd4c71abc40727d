#pragma once

#include <algorithm>
#include <span>

#include "render/render_space.h"
#include "scene/snapshot.h"
#include "shading/scalar.h"

namespace candela {

namespace shading {

#include "render/volume_text.h"

}  // namespace shading

shading::VolumeRecord volume_record(const Volume& volume, const dmat4& world_from_volume, const RenderSpace& space);

// In the order in which they take their shares.
template <class Component>
std::vector<Placed<Component>> by_precedence(std::vector<Placed<Component>> volumes) {
    std::ranges::stable_sort(volumes, {}, [](const Placed<Component>& placed) {
        const vec3 size = volume_record(placed.component.volume, placed.world_from_volume, {}).half_size;
        return std::pair(-static_cast<double>(placed.component.volume.priority), size.x * size.y * size.z);
    });
    return volumes;
}

// The look of a camera at `position`. `outside` has the share that no volume takes.
Look look_at(const dvec3& position, const std::vector<Placed<PostVolume>>& volumes, const Look& outside);

}  // namespace candela
