#include "io/obj/obj.h"

#include <algorithm>
#include <unordered_map>

#include <meshoptimizer.h>

#include "core/parallel.h"
#include "io/obj/lines.h"
#include "io/obj/mtl.h"
#include "io/obj/statements.h"
#include "io/obj/triangulate.h"

namespace candela {
namespace {

using namespace obj;

std::span<const Corner> corners_of(const Statements& file, const Face& face) {
    return std::span(file.corners).subspan(face.first_corner, face.corner_count);
}

void gather_polygon(const Statements& file, const Face& face, std::vector<dvec3>& polygon) {
    polygon.clear();
    for (const Corner& corner : corners_of(file, face)) polygon.push_back(file.positions[corner.position]);
}

// Corners that have no normal get one for each position in each smoothing group.
void add_smooth_normals(Statements& file) {
    std::unordered_map<uint64_t, uint32_t> normal_by_key;
    std::vector<dvec3> sums;
    std::vector<dvec3> polygon;
    for (const Part& part : file.parts) {
        for (const Face& face : part.faces) {
            if (face.smoothing_group == 0 || file.corners[face.first_corner].normal != Corner::absent) continue;
            gather_polygon(file, face, polygon);
            const dvec3 area = area_vector(polygon);
            for (Corner& corner : std::span(file.corners).subspan(face.first_corner, face.corner_count)) {
                const uint64_t key = uint64_t{face.smoothing_group} << 32 | corner.position;
                const auto [entry, added] = normal_by_key.try_emplace(key, sums.size());
                if (added) sums.emplace_back(0);
                sums[entry->second] += area;
                corner.normal = static_cast<uint32_t>(file.normals.size()) + entry->second;
            }
        }
    }
    for (const dvec3& sum : sums) file.normals.emplace_back(unit_or_zero(sum));
}

// Colours are sRGB, from 0 to 1 or from 0 to 255.
void decode_colours(std::vector<vec3>& colours) {
    const bool bytes = std::ranges::any_of(colours, [](vec3 c) { return std::max({c.x, c.y, c.z}) > 1.5f; });
    for (vec3& colour : colours) colour = linear_from_srgb(colour / (bytes ? 255.0f : 1.0f));
}

Geometry build_geometry(const Statements& file, const Part& part, const dvec3& origin) {
    std::vector<Corner> corners;
    std::vector<dvec3> polygon;
    std::vector<uvec3> pieces;
    for (const Face& face : part.faces) {
        gather_polygon(file, face, polygon);
        triangulate(polygon, pieces);
        for (const uvec3& piece : pieces) {
            for (int i = 0; i < 3; ++i) corners.push_back(corners_of(file, face)[piece[i]]);
        }
    }

    Geometry geometry;
    geometry.triangles.resize(corners.size() / 3);
    uint32_t* indices = &geometry.triangles.data()->x;
    geometry.vertices.resize(
        meshopt_generateVertexRemap(indices, nullptr, corners.size(), corners.data(), corners.size(), sizeof(Corner)));
    if (!file.colours.empty()) geometry.extras.resize(geometry.vertices.size());
    for (size_t i = 0; i < corners.size(); ++i) {
        const Corner& corner = corners[i];
        geometry.vertices[indices[i]] = {
            .position = file.positions[corner.position] - origin,
            .normal = corner.normal == Corner::absent ? vec3(0) : file.normals[corner.normal],
            .uv = corner.uv == Corner::absent ? vec2(0) : file.uvs[corner.uv],
        };
        if (!file.colours.empty()) geometry.extras[indices[i]].colour = vec4(file.colours[corner.position], 1);
    }
    geometry.finish();
    return geometry;
}

std::vector<MaterialId> make_materials(const Statements& file, const std::string& stem, const AssetFinder& finder,
                                       Model& model) {
    MaterialLibrary library(finder, model.warnings);
    std::vector<std::string> missing;
    for (const std::string& names : file.libraries) {
        if (!library.read(names)) missing.push_back(names);
    }
    // People rename a model and its library together, and the statement inside keeps the old name.
    if (!library.empty() || !library.read(stem + ".mtl")) {
        for (const std::string& names : missing)
            model.warnings.push_back(formatted("the material library '{}' was not found", names));
    }

    TextureLoader textures;
    std::vector<MaterialId> materials;
    for (const Part& part : file.parts) {
        const MaterialId defined = library.add(part.material, model.rest.materials, textures);
        // A library that was not found has had its own warning.
        if (!defined && !part.material.empty() && (!library.empty() || missing.size() < file.libraries.size())) {
            model.warnings.push_back(formatted("the material '{}' is in no library", part.material));
        }
        materials.push_back(defined ? defined : model.rest.materials.add(plain_material(!file.colours.empty())));
    }
    textures.load(model.rest.materials, model.warnings);
    return materials;
}

}  // namespace

Model read_obj(Bytes bytes, const std::string& stem, const AssetFinder& finder) {
    Statements file = parse_statements(text_of(as_text(bytes)));
    if (file.parts.empty())
        fail("it has no faces{}",
             file.positions.empty() ? ", and does not look like an OBJ file" : ", only points or lines");
    add_smooth_normals(file);
    decode_colours(file.colours);

    Model model;
    if (file.points_and_lines > 0)
        model.warnings.push_back(formatted("{} points or lines are not drawn", file.points_and_lines));
    const std::vector<MaterialId> materials = make_materials(file, stem, finder, model);

    // A survey's coordinates lie far from 0, so the floats are kept relative to one of the vertices.
    const dvec3 first = file.positions[file.corners[0].position];
    const dvec3 origin = is_finite(first) && glm::length(first) > 1000 ? first : dvec3(0);
    Mesh mesh{std::vector<Primitive>(file.parts.size())};
    parallel_for(file.parts.size(), [&](size_t i) {
        mesh.primitives[i] = {std::make_shared<Geometry>(build_geometry(file, file.parts[i], origin)), materials[i]};
    });
    model.order = model.shown = {model.nodes.add({.name = stem, .mesh = model.meshes.add(std::move(mesh))})};
    model.rest.nodes.push_back({.transform = {.translation = origin}});
    return model;
}

}  // namespace candela
