#include "render/deform.h"

#include <bit>

#include "core/parallel.h"

namespace candela {
using namespace shading;

Geometry deform(const Geometry& source, const Deformation& deformation) {
    std::vector<MorphRecord> targets;
    targets.reserve(source.morph_targets.size());
    for (const MorphTarget& target : source.morph_targets)
        targets.push_back(morph_record(target, [](auto& address, const auto& values) { address = values.data(); }));
    std::vector<MorphRecord> morphs;
    DeformRecord record = weigh_morphs(source, deformation, targets, morphs);
    record.morphs = morphs.data();
    static_assert(sizeof(InfluenceRecord) == sizeof(Influence));
    record.influences = reinterpret_cast<const InfluenceRecord*>(source.influences.data());
    record.joints = deformation.joints.data();

    Geometry result{.vertices = source.vertices, .extras = source.extras, .triangles = source.triangles};
    parallel_runs(result.vertices.size(), 4096, [&](size_t first, size_t end) {
        for (size_t i = first; i < end; ++i) {
            auto vertex = std::bit_cast<VertexRecord>(result.vertices[i]);
            auto extra = std::bit_cast<VertexExtraRecord>(result.extras.empty() ? VertexExtra{} : result.extras[i]);
            deform_vertex(record, static_cast<uint32_t>(i), vertex, extra);
            result.vertices[i] = std::bit_cast<Vertex>(vertex);
            if (!result.extras.empty()) result.extras[i] = std::bit_cast<VertexExtra>(extra);
        }
    });
    result.finish();
    return result;
}

DeformRecord weigh_morphs(const Geometry& source, const Deformation& deformation, std::span<const MorphRecord> targets,
                          std::vector<MorphRecord>& morphs) {
    DeformRecord record{};
    for (size_t i = 0; i < std::min(deformation.weights.size(), targets.size()); ++i) {
        if (deformation.weights[i] == 0) continue;
        morphs.emplace_back(targets[i]).weight = deformation.weights[i];
        ++record.morph_count;
    }
    if (!deformation.joints.empty())
        record.influences_each = static_cast<uint32_t>(source.influences.size() / source.vertices.size());
    return record;
}

std::shared_ptr<const Shapes> flatten(const Snapshot& snapshot) {
    if (snapshot.moving->geometries.empty() && snapshot.gone.empty()) return snapshot.still;
    Shapes shapes = snapshot.gone.empty() ? *snapshot.still : Shapes();
    for (size_t i = 0; !snapshot.gone.empty() && i < snapshot.still->geometries.size(); ++i) {
        if (!snapshot.is_gone(i)) shapes.add(snapshot.still->geometries[i]);
    }
    const PlacedGeometry* before = nullptr;
    std::shared_ptr<const Geometry> deformed;
    for (const PlacedGeometry& placed : snapshot.moving->geometries) {
        if (!placed.deformation) {
            shapes.add(placed);
            continue;
        }
        // A node's instances come together, and share one result.
        if (before == nullptr || before->geometry != placed.geometry || before->deformation != placed.deformation)
            deformed = std::make_shared<const Geometry>(deform(*placed.geometry, *placed.deformation));
        before = &placed;
        if (!deformed->triangles.empty())
            shapes.add({deformed, placed.material, placed.world_from_object, nullptr, placed.object});
    }
    return std::make_shared<const Shapes>(std::move(shapes));
}

}  // namespace candela
