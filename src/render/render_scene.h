#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "core/digest.h"
#include "render/environment.h"
#include "render/material_tables.h"
#include "render/probe_grid.h"
#include "render/render_space.h"
#include "scene/snapshot.h"

namespace candela {

// A snapshot in the form that renderers read. Each part has a revision, unique in the process, which changes
// only when that part does, so a renderer rebuilds only what it must.
class RenderScene {
public:
    struct Revisions {
        uint64_t geometry = 0;
        uint64_t still_geometry = 0;
        uint64_t still_list = 0;  // The same, but for which are gone.
        uint64_t materials = 0;
        uint64_t lights = 0;
        uint64_t environment = 0;
        uint64_t probes = 0;

        bool operator==(const Revisions&) const = default;
    };

    RenderScene();

    void update(const Snapshot& snapshot, const dvec3& camera_position);
    void set_environment(std::shared_ptr<const Environment> environment);

    // The environment becomes the sky of the brightest sun. A GPU paints its own, so the map follows a sun that moves
    // only when this is called again.
    void paint_sky(float strength, const shading::CloudRecord& clouds = {});

    void set_probes(ProbeGrid probes);

    [[nodiscard]] const RenderSpace& space() const { return space_; }
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }
    [[nodiscard]] const Snapshot& snapshot() const { return snapshot_; }
    // Still and moving together, deformed here when they are first asked for.
    [[nodiscard]] const Shapes& shapes() const;
    [[nodiscard]] const std::vector<PlacedGeometry>& geometries() const { return shapes().geometries; }
    [[nodiscard]] const MaterialTables& materials() const { return materials_; }
    // Suns and lamps come brightest first.
    [[nodiscard]] const std::vector<shading::SunRecord>& suns() const { return suns_; }
    [[nodiscard]] const std::vector<shading::LampRecord>& lamps() const { return lamps_; }
    [[nodiscard]] const Environment& environment() const { return *environment_; }
    [[nodiscard]] bool has_sky() const { return sky_.has_value(); }
    [[nodiscard]] float sky_strength() const { return sky_strength_; }
    // For what can't sample the environment: the suns with any that is in its map, and the luminance in the map above
    // which that one lies.
    [[nodiscard]] std::vector<shading::SunRecord> drawn_suns() const;
    [[nodiscard]] float environment_ceiling() const;
    [[nodiscard]] const ProbeGrid& probes() const { return probes_; }
    [[nodiscard]] const Revisions& revisions() const { return revisions_; }

    // In this object's memory, and with no light tree.
    [[nodiscard]] shading::Tables tables() const;

    [[nodiscard]] shading::View view_from(const PlacedCamera& placed, uvec2 size) const;

private:
    struct Flattened {
        std::once_flag once;
        std::shared_ptr<const Shapes> shapes;
    };

    struct Searched {
        std::once_flag once;
        std::optional<PaintedSun> sun;
    };

    void place_lights();
    [[nodiscard]] const std::optional<PaintedSun>& painted_sun() const;

    RenderSpace space_;
    Bounds bounds_;
    Snapshot snapshot_;
    std::unique_ptr<Flattened> flattened_ = std::make_unique<Flattened>();
    MaterialTables materials_;
    std::vector<shading::SunRecord> suns_;
    std::vector<shading::LampRecord> lamps_;
    std::shared_ptr<const Environment> environment_;
    std::unique_ptr<Searched> searched_ = std::make_unique<Searched>();
    std::optional<Digest> sky_;  // Of what the map was painted from.
    float sky_strength_ = 1;
    ProbeGrid probes_;
    Revisions revisions_;
};

}  // namespace candela
