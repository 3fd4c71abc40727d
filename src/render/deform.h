#pragma once

#include "scene/snapshot.h"
#include "shading/scalar.h"

namespace candela {

namespace shading {

using glm::mat4x3;

#include "render/deform_text.h"

}  // namespace shading

// place(address, values) points `address` at where a device has one of the target's streams.
template <class Place>
shading::MorphRecord morph_record(const MorphTarget& target, const Place& place) {
    shading::MorphRecord record{};
    const auto add = [&](auto& address, const auto& values, uint32_t stream) {
        if (values.empty()) return;
        place(address, values);
        record.streams |= stream;
    };
    add(record.positions, target.positions, shading::morphs_positions);
    add(record.normals, target.normals, shading::morphs_normals);
    add(record.tangents, target.tangents, shading::morphs_tangents);
    add(record.colours, target.colours, shading::morphs_colours);
    add(record.uvs0, target.uvs0, shading::morphs_uvs0);
    add(record.uvs1, target.uvs1, shading::morphs_uvs1);
    return record;
}

// Adds those of a mesh's targets that have a weight to `morphs`, and gives a record that lacks only its addresses.
shading::DeformRecord weigh_morphs(const Geometry& source, const Deformation& deformation,
                                   std::span<const shading::MorphRecord> targets,
                                   std::vector<shading::MorphRecord>& morphs);

Geometry deform(const Geometry& source, const Deformation& deformation);

// All of a snapshot's shapes in one list, with none left to deform.
std::shared_ptr<const Shapes> flatten(const Snapshot& snapshot);

}  // namespace candela
