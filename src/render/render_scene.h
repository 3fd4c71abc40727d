#pragma once

#include <memory>
#include <vector>

#include "render/environment.h"
#include "render/material_tables.h"
#include "render/probe_grid.h"
#include "scene/snapshot.h"

namespace candela {

// The world, moved so that the camera is near the origin and scaled so that the scene's radius is about 1.
// Floats are then precise where it shows, and no offset or square depends on the file's units.
struct RenderSpace {
    dvec3 origin{0};
    double scale = 1;  // Render units in a metre: a power of two.

    [[nodiscard]] vec3 point(const dvec3& world) const { return {(world - origin) * scale}; }
    [[nodiscard]] dmat4 render_from(const dmat4& world_from_object) const;
    bool operator==(const RenderSpace&) const = default;
};

// A snapshot in the form that renderers read. Each part has a revision, unique in the process, which changes
// only when that part does, so a renderer rebuilds only what it must.
class RenderScene {
public:
    struct Revisions {
        uint64_t geometry = 0;
        uint64_t materials = 0;
        uint64_t lights = 0;
        uint64_t environment = 0;
        uint64_t probes = 0;

        bool operator==(const Revisions&) const = default;
    };

    RenderScene();

    void update(const Snapshot& snapshot, const dvec3& camera_position);
    void set_environment(Image<vec4> map);
    void set_probes(ProbeGrid probes);

    [[nodiscard]] const RenderSpace& space() const { return space_; }
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }
    [[nodiscard]] const std::vector<PlacedGeometry>& geometries() const { return shapes_->geometries; }
    [[nodiscard]] const MaterialTables& materials() const { return materials_; }
    // Suns and lamps come brightest first.
    [[nodiscard]] const std::vector<shading::SunRecord>& suns() const { return suns_; }
    [[nodiscard]] const std::vector<shading::LampRecord>& lamps() const { return lamps_; }
    [[nodiscard]] const Environment& environment() const { return environment_; }
    [[nodiscard]] const ProbeGrid& probes() const { return probes_; }
    [[nodiscard]] const Revisions& revisions() const { return revisions_; }

    // In this object's memory, and with no light tree.
    [[nodiscard]] shading::Tables tables() const;

    [[nodiscard]] shading::View view_from(const PlacedCamera& placed, uvec2 size) const;

private:
    void place_lights();

    RenderSpace space_;
    Bounds bounds_;
    std::shared_ptr<const Shapes> shapes_ = std::make_shared<const Shapes>();
    std::vector<PlacedLight> source_lights_;
    MaterialTables materials_;
    std::vector<shading::SunRecord> suns_;
    std::vector<shading::LampRecord> lamps_;
    Environment environment_;
    ProbeGrid probes_;
    Revisions revisions_;
};

}  // namespace candela
