#include "io/maps.h"
#include "io/mesh/polygons.h"
#include "io/ply/elements.h"
#include "io/readers.h"

namespace candela {
namespace {

using ply::Element, ply::Row;

// The places of three properties that go together.
class Triple {
public:
    Triple(const Element& element, std::initializer_list<std::array<std::string_view, 3>> spellings) {
        for (const auto& names : spellings) {
            const std::array found{element.find({names[0]}), element.find({names[1]}), element.find({names[2]})};
            if (std::ranges::contains(found, std::optional<size_t>())) continue;
            for (size_t i = 0; i < 3; ++i) places_[i] = found[i].value_or(0);
            type_ = element.properties[places_[0]].type;
            return;
        }
    }

    explicit operator bool() const { return type_.has_value(); }
    dvec3 operator()(const Row& row) const { return {row[places_[0]], row[places_[1]], row[places_[2]]}; }

    // Floats are left for decode_colours() to scale.
    [[nodiscard]] vec3 colour(const Row& row) const {
        return (*this)(row) / (type_ >= ply::Type::float32 ? 1.0 : type_ == ply::Type::uint16 ? 65535.0 : 255.0);
    }

private:
    std::array<size_t, 3> places_{};
    std::optional<ply::Type> type_;
};

Triple colours_of(const Element& element) {
    return {element, {{"red", "green", "blue"}, {"r", "g", "b"}, {"diffuse_red", "diffuse_green", "diffuse_blue"}}};
}

class PlyReader {
public:
    explicit PlyReader(const Reading& reading) : reading_(reading), file_(reading.bytes) {}

    Draft read() {
        const auto vertices = std::ranges::find(file_.elements(), "vertex", &Element::name);
        if (vertices == file_.elements().end() || vertices->count == 0) fail("it has no vertices");
        // With no properties, the file's size would set no bound on their count.
        if (!Triple(*vertices, {{"x", "y", "z"}})) fail("its vertices have no x, y and z");
        lay_out(*vertices);
        for (const Element& element : file_.elements()) {
            if (&element == &*vertices) {
                read_vertices(element);
            } else if (element.name == "face" || element.name == "tristrips") {
                read_faces(element);
            } else if (element.name == "edge") {
                read_edges(element);
            } else {
                file_.read(element, [](const Row&) {});
            }
        }
        decode_colours(attributes_.colours);
        return make_draft();
    }

private:
    // The vertices' values come first in each list, even where the faces come first in the file.
    void lay_out(const Element& vertices) {
        attributes_.positions.resize(vertices.count);
        has_normals_ = vertices.find({"nx"}).has_value();
        has_uvs_ = vertices.find({"s", "u", "texture_u", "texture_s"}).has_value();
        has_colours_ = colours_of(vertices) || vertices.find({"f_dc_0"});
        if (has_normals_) attributes_.normals.resize(vertices.count);
        if (has_uvs_) attributes_.uvs.resize(vertices.count);
        if (has_colours_) attributes_.colours.resize(vertices.count);
    }

    void read_vertices(const Element& element) {
        const Triple position(element, {{"x", "y", "z"}});
        const Triple normal(element, {{"nx", "ny", "nz"}});
        const Triple uv(element, {{"s", "t", "t"},
                                  {"u", "v", "v"},
                                  {"texture_u", "texture_v", "texture_v"},
                                  {"texture_s", "texture_t", "texture_t"}});
        const Triple colour = colours_of(element);
        const Triple harmonic(element, {{"f_dc_0", "f_dc_1", "f_dc_2"}});  // A Gaussian splat's mean colour.
        size_t i = 0;
        file_.read(element, [&](const Row& row) {
            attributes_.positions[i] = position(row);
            if (normal) attributes_.normals[i] = normal(row);
            if (uv) attributes_.uvs[i] = {uv(row).x, 1 - uv(row).y};
            if (harmonic) attributes_.colours[i] = glm::clamp(0.5 + 0.282095 * harmonic(row), 0.0, 1.0);
            if (colour) attributes_.colours[i] = colour.colour(row);
            ++i;
        });
    }

    [[nodiscard]] Corner corner_at(double index) const {
        if (!(index >= 0 && index < static_cast<double>(attributes_.positions.size())))
            fail("it uses vertex {}, but the file has {}", index, attributes_.positions.size());
        const auto where = [vertex = static_cast<uint32_t>(index)](bool present) {
            return present ? vertex : Corner::absent;
        };
        return {where(true), where(has_uvs_), where(has_normals_), where(has_colours_)};
    }

    // An index of -1 ends a strip.
    void add_strips(std::span<const double> indices, Faces& faces) const {
        size_t length = 0;
        for (size_t i = 0; i < indices.size(); ++i) {
            length = indices[i] < 0 ? 0 : length + 1;
            if (length < 3) continue;
            const size_t odd = length % 2;
            for (const size_t back : {1 + odd, 2 - odd, size_t{0}})
                faces.corners.push_back(corner_at(indices[i - back]));
            faces.sizes.push_back(3);
        }
    }

    void read_faces(const Element& element) {
        const std::optional<size_t> indices = element.find({"vertex_indices", "vertex_index"});
        const std::optional<size_t> uvs = element.find({"texcoord"});
        const std::optional<size_t> texture = element.find({"texnumber"});
        const Triple colour = colours_of(element);
        if (!indices && element.count > 0) fail("its faces have no vertex_indices");
        const bool strips = element.name == "tristrips";
        faces_.resize(std::max<size_t>(file_.texture_names().size(), 1));
        file_.read(element, [&](const Row& row) {
            const double number = texture ? row[*texture] : 0;
            Faces& faces =
                faces_[number > 0 && number < static_cast<double>(faces_.size()) ? static_cast<size_t>(number) : 0];
            const std::span<const double> list = row.list(indices.value_or(0));
            if (strips) add_strips(list, faces);
            if (strips || list.size() < 3) return;
            const bool coloured = colour && !has_colours_;
            if (coloured) attributes_.colours.push_back(colour.colour(row));
            const std::span<const double> own_uvs = uvs ? row.list(*uvs) : std::span<const double>();
            for (size_t i = 0; i < list.size(); ++i) {
                Corner& corner = faces.corners.emplace_back(corner_at(list[i]));
                if (coloured) corner.colour = static_cast<uint32_t>(attributes_.colours.size() - 1);
                if (own_uvs.size() < 2 * list.size()) continue;
                corner.uv = static_cast<uint32_t>(attributes_.uvs.size());
                attributes_.uvs.emplace_back(own_uvs[2 * i], 1 - own_uvs[2 * i + 1]);
            }
            faces.close(list.size(), [&] { return file_.place_in(element); });
        });
    }

    void read_edges(const Element& element) {
        const Triple ends(element, {{"vertex1", "vertex2", "vertex2"}});
        file_.read(element, [&](const Row& row) {
            if (!ends) return;
            edges_.corners.insert(edges_.corners.end(), {corner_at(ends(row).x), corner_at(ends(row).y)});
            edges_.sizes.push_back(2);
        });
    }

    Draft make_draft() {
        Draft draft;
        const dvec3 origin = origin_for(attributes_.positions);
        const auto add = [&](Faces& faces, Topology topology, size_t texture) {
            if (faces.sizes.empty()) return;
            Maps maps;
            if (texture < file_.texture_names().size() && !attributes_.uvs.empty()) {
                const Result<std::filesystem::path> path = reading_.finder.find(file_.texture_names()[texture]);
                if (path) maps.colour = {ImageSource::from_file(*path)};
                if (!path) go_on_without("this texture", path.error(), draft.model.warnings);
            }
            // A scan may have its colours both ways.
            for (size_t i = 0; maps.colour && i < faces.corners.size(); ++i) faces.corners[i].colour = Corner::absent;
            Table<Material>& materials = draft.model.rest.materials;
            const MaterialId id = materials.add(plain_material(maps.colour || !attributes_.colours.empty()));
            add_maps(maps, id, materials[id], reading_.textures);
            draft.add_whole(reading_.stem, make_piece(attributes_, std::array{&std::as_const(faces)}, topology, origin),
                            id);
        };
        for (size_t i = 0; i < faces_.size(); ++i) add(faces_[i], Topology::faces, i);
        add(edges_, Topology::lines, 0);
        if (draft.pieces.empty()) {
            Faces cloud{.sizes = {static_cast<uint32_t>(attributes_.positions.size())}};
            for (uint32_t i = 0; i < cloud.sizes[0]; ++i) cloud.corners.push_back(corner_at(i));
            add(cloud, Topology::points, 0);
        }
        return draft;
    }

    const Reading& reading_;
    ply::File file_;
    Attributes attributes_;
    bool has_normals_ = false;
    bool has_uvs_ = false;
    bool has_colours_ = false;
    std::vector<Faces> faces_;  // By texture.
    Faces edges_;
};

}  // namespace

Draft read_ply(const Reading& reading) { return PlyReader(reading).read(); }

}  // namespace candela
