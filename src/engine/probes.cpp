#include "engine/probes.h"

#include <unordered_map>

#include "core/parallel.h"
#include "core/profile.h"
#include "cpu/path/probe_baker.h"
#include "engine/probe_file.h"
#include "io/cache.h"
#include "io/file.h"

namespace candela {
namespace {

// Raise it whenever the same scene would bake differently.
constexpr uint32_t bake_method = 2;

// A quicker bake is not worth the cache's room.
constexpr double least_cached_seconds = 0.25;

Digest digest_of_shapes(const std::vector<PlacedGeometry>& geometries) {
    std::unordered_map<const Geometry*, size_t> numbers;
    std::vector<const Geometry*> meshes;
    Digest digest;
    for (const PlacedGeometry& placed : geometries) {
        const auto [entry, fresh] = numbers.try_emplace(placed.geometry.get(), meshes.size());
        if (fresh) meshes.push_back(entry->first);
        digest.add(entry->second, placed.material.index(), placed.world_from_object);
    }
    std::vector<Digest> each(meshes.size());
    parallel_for(each.size(), [&](size_t i) {
        each[i].add_all(meshes[i]->vertices).add_all(meshes[i]->extras).add_all(meshes[i]->triangles);
    });
    return digest.add_all(each);
}

// Of all but the camera.
Digest digest_of(const RenderScene& scene, const Settings& settings) {
    const Zone zone("identify scene");
    const MaterialTables& materials = scene.materials();
    std::vector<Digest> images(materials.images.size());
    parallel_for(images.size(), [&](size_t i) { images[i].add_all(materials.images[i]->level(0)); });
    Digest digest = digest_of_shapes(scene.geometries());
    digest.add_all(images).add_all(materials.materials).add_all(materials.finishes).add_all(materials.textures);
    for (const auto& [light, position, direction] : scene.snapshot().lights) {
        digest.add(light.kind, light.colour, light.intensity, light.range, light.inner_angle, light.outer_angle,
                   light.sun_size, position, direction);
    }
    for (const auto& placed : scene.snapshot().irradiance_volumes)
        digest.add(placed.component, placed.world_from_volume);
    digest.add(scene.environment().radiance.size()).add_all(scene.environment().radiance.pixels());
    return digest.add(bake_method, quality_level(settings).raster.probes, settings.bounces, settings.seed);
}

ProbeGrid through_file(const std::filesystem::path& path, const Digest& content,
                       const std::function<ProbeGrid()>& bake) {
    const auto read = [&]() -> std::optional<ProbeGrid> {
        if (!std::filesystem::exists(path)) return std::nullopt;
        const MappedFile file(path);
        return decode_probes(as_text(file.bytes()), content);
    };
    if (std::optional<ProbeGrid> kept = value_or_fail(guarded(read, path.string()))) return std::move(*kept);
    value_or_fail(check_writable(path));
    ProbeGrid grid = bake();
    if (grid.count() > 0) value_or_fail(write_file(path, as_bytes(encode_probes(grid, content))));
    return grid;
}

ProbeGrid through_cache(const Digest& content, const std::function<ProbeGrid()>& bake) {
    const std::string name = "probes-" + content.text();
    std::optional<ProbeGrid> kept =
        guarded([&] { return decode_probes(read_cached(name), content); }).value_or(std::nullopt);
    if (kept) return std::move(*kept);
    const Stopwatch clock;
    ProbeGrid grid = bake();
    if (clock.seconds() > least_cached_seconds) write_cached(name, encode_probes(grid, content));
    return grid;
}

}  // namespace

ProbeGrid find_probes(const RenderScene& scene, const Shot& shot, const Monitor& monitor) {
    if (quality_level(shot.settings).raster.probes == 0) return {};
    const auto bake = [&] { return bake_probes(scene, shot, monitor); };
    Digest content = digest_of(scene, shot.settings);
    if (!shot.settings.probe_file.empty()) return through_file(shot.settings.probe_file, content, bake);
    // Where probes stand depends on the camera, and the cache must never change a picture.
    return through_cache(content.add(scene.space(), shot.view.position, shot.view.forward, shot.view.orthographic),
                         bake);
}

}  // namespace candela
