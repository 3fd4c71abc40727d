#include "support/soup.h"

#include "core/formatted.h"
#include "fuzz/zipped.h"

namespace candela::testing {
namespace {

template <class T>
std::string raw(T value, bool swapped = false) {
    std::string bytes(reinterpret_cast<const char*>(&value), sizeof(value));
    if (swapped) std::ranges::reverse(bytes);
    return bytes;
}

std::string_view any_of(Random& random, std::initializer_list<std::string_view> choices) {
    return choices.begin()[random.below(choices.size())];
}

std::string spelled(Random& random, const vec3& point) {
    std::string text;
    for (const float x : {point.x, point.y, point.z}) {
        const uint32_t style = random.below(3);
        text += any_of(random, {" ", "\t", "  "});
        text += style == 0 ? formatted("{}", x) : style == 1 ? formatted("{:+.6f}", x) : formatted("{:E}", x);
    }
    return text;
}

template <class List, class Spell>
std::string each(const List& list, const Spell& spell) {
    std::string text;
    for (const auto& item : list) text += spell(item);
    return text;
}

}  // namespace

Soup Soup::tangled(Random& random) {
    Soup soup;
    const uint32_t count = 3 + random.below(30);
    for (uint32_t i = 0; i < count; ++i)
        soup.points.push_back(vec3(i, random.below(64), random.below(64)) / 8.0f - 2.0f);
    for (uint32_t i = 2; i < count; ++i) soup.triangles.emplace_back(i, i - 1, random.below(i - 1));
    return soup;
}

std::string Soup::as_obj(Random& random) const {
    const std::string end(any_of(random, {"\n", "\r\n", "\r", " # a note\n"}));
    std::string text = std::string(any_of(random, {"", "\xef\xbb\xbf"})) + "vt 0 0" + end;
    int written = 0;
    for (const uvec3& t : triangles) {
        for (; std::cmp_less_equal(written, t.x); ++written) text += "v" + spelled(random, points[written]) + end;
        text += any_of(random, {"f", "g part\nf", "\n  f", "s off\nf"});
        for (const int index : {t.x, t.y, t.z})
            text +=
                formatted("{}{}{}", any_of(random, {" ", " \\\n"}), random.below(2) == 0 ? index + 1 : index - written,
                          any_of(random, {"", "/1", "/-1", "//"}));
        text += end;
    }
    return text;
}

std::string Soup::as_stl(Random& random) const {
    if (random.below(2) == 0) {
        return formatted("{:80}", any_of(random, {"solid part", ""})) + raw<uint32_t>(triangles.size()) +
               each(triangles, [&](uvec3 t) {
                   return raw(vec3(0)) + raw(points[t.x]) + raw(points[t.y]) + raw(points[t.z]) + "  ";
               });
    }
    const std::string_view end = any_of(random, {"\n", "\r\n", " "});
    const auto facet = [&](uvec3 t) {
        const auto corner = [&](uint32_t i) {
            return formatted("{}{}{}", any_of(random, {"vertex", "VERTEX"}), spelled(random, points[i]), end);
        };
        return formatted("facet normal 0 0 0{0}outer loop{0}{1}endloop{0}endfacet{0}", end,
                         each(std::array{t.x, t.y, t.z}, corner));
    };
    return formatted("solid a{}{}endsolid a", end, each(triangles, facet));
}

std::string Soup::as_ply(Random& random) const {
    const std::string_view format = any_of(random, {"ascii", "binary_little_endian", "binary_big_endian"});
    const auto value = [&](auto x) {
        return format == "ascii" ? formatted("{} ", +x) : raw(x, format.contains("big"));
    };
    const std::string end = format == "ascii" ? "\n" : "";
    const std::array headers{
        formatted("element vertex {}\nproperty double z\nproperty short spare\nproperty float x\nproperty float32 y\n",
                  points.size()),
        formatted("element face {}\nproperty list uchar ushort {}\n", triangles.size(),
                  any_of(random, {"vertex_index", "vertex_indices"}))};
    const std::array bodies{
        each(points, [&](vec3 p) { return value(double{p.z}) + value(int16_t{7}) + value(p.x) + value(p.y) + end; }),
        each(triangles,
             [&](glm::u16vec3 t) { return value(uint8_t{3}) + value(t.x) + value(t.y) + value(t.z) + end; })};
    const size_t first = random.below(2);
    return formatted("ply\nformat {} 1.0\ncomment a note\n{}{}end_header\n", format, headers[first],
                     headers[1 - first]) +
           bodies[first] + bodies[1 - first];
}

std::string Soup::as_glb(Random& random) const {
    const uint32_t unused = random.below(2) * 200;
    const uint32_t gap = random.below(2) * 9;
    const uint32_t stride = 12 + 4 * random.below(3);
    std::string blob(size_t{unused} * stride, '\0');
    for (const vec3& point : points) blob += raw(point).append(stride * (gap + 1) - 12, '\0');
    const size_t vertex_bytes = blob.size();
    const bool wide = random.below(2) == 0;
    for (const uvec3& t : triangles)
        blob += wide ? raw(t * (gap + 1) + unused) : raw(glm::u16vec3(t * (gap + 1) + unused));
    const std::string json = formatted(
        R"({{"asset": {{"version": "2.0"}}, "nodes": [{{"mesh": 0}}], "buffers": [{{"byteLength": {0}}}],
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "indices": 1}}]}}],
        "bufferViews": [{{"buffer": 0, "byteLength": {1}, "byteStride": {2}}}, {{"buffer": 0, "byteLength": {0}}}],
        "accessors": [{{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": {3}}},
            {{"bufferView": 1, "byteOffset": {1}, "componentType": {4}, "type": "SCALAR", "count": {5}}}]}})",
        blob.size(), vertex_bytes, stride, vertex_bytes / stride, wide ? 5125 : 5123, 3 * triangles.size());
    return "glTF" + raw(uvec3(2, 28 + json.size() + blob.size(), json.size())) + "JSON" + json +
           raw<uint32_t>(blob.size()) + std::string("BIN", 4) + blob;
}

std::string Soup::as_3mf(std::string_view unit, bool in_two_parts) const {
    const std::string object =
        R"(<object id="1"><mesh><vertices>)" +
        each(points, [](vec3 p) { return formatted(R"(<vertex x="{}" y="{}" z="{}"/>)", p.x - 1, p.y, p.z); }) +
        "</vertices><triangles>" +
        each(triangles, [](uvec3 t) { return formatted(R"(<triangle v1="{}" v2="{}" v3="{}"/>)", t.x, t.y, t.z); }) +
        "</triangles></mesh></object>";
    return packaged(
        formatted(
            R"(<model unit="{}" xmlns:p="a/production/b" requiredextensions="p"><resources>{}<object id="2"><components>
        <component objectid="1" {} transform="1 0 0 0 1 0 0 0 1 1 0 0"/></components></object></resources><build><item objectid="2"/></build></model>)",
            unit, in_two_parts ? "" : object, in_two_parts ? R"(p:path="/3D/Objects/a.model")" : ""),
        {{"3D/Objects/a.model", "<model><resources>" + object + "</resources></model>"}});
}

std::string Soup::as_collada(double unit, std::string_view image) const {
    return formatted(
        R"(<COLLADA version="1.4.1"><asset><unit meter="{0}"/><up_axis>Z_UP</up_axis></asset>
        <library_images><image id="i"><init_from>{1}</init_from></image></library_images>
        <library_effects><effect id="e"><profile_COMMON><technique sid="t"><lambert><diffuse>{2}</diffuse></lambert></technique></profile_COMMON></effect></library_effects>
        <library_materials><material id="m"><instance_effect url="#e"/></material></library_materials>
        <library_geometries><geometry id="g"><mesh><source id="s"><float_array id="a" count="{3}">{4}</float_array>
        <technique_common><accessor source="#a" count="{5}" stride="3"><param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
        <vertices id="v"><input semantic="POSITION" source="#s"/></vertices>
        <triangles count="{6}" material="m"><input semantic="VERTEX" source="#v" offset="0"/><p>{7}</p></triangles></mesh></geometry></library_geometries>
        <library_visual_scenes><visual_scene id="w"><node id="n"><instance_geometry url="#g"><bind_material><technique_common>
        <instance_material symbol="m" target="#m"/></technique_common></bind_material></instance_geometry></node></visual_scene></library_visual_scenes>
        <scene><instance_visual_scene url="#w"/></scene></COLLADA>)",
        unit, image.empty() ? "none" : image,
        image.empty() ? "<color>1 0 0 1</color>" : R"(<texture texture="i" texcoord="uv"/>)", 3 * points.size(),
        each(points, [](vec3 p) { return formatted("{} {} {} ", p.x, p.y, p.z); }), points.size(), triangles.size(),
        each(triangles, [](uvec3 t) { return formatted("{} {} {} ", t.x, t.y, t.z); }));
}

std::string Soup::as_fbx(double unit) const {
    const auto axis = [](const char* name, int number, int sign) {
        return formatted(
            "P: \"{0}Axis\", \"int\", \"Integer\", \"\",{1}\nP: \"{0}AxisSign\", \"int\", \"Integer\", \"\",{2}\n",
            name, number, sign);
    };
    return formatted(
        "FBXHeaderExtension: {{\nFBXVersion: 7400\n}}\nGlobalSettings: {{\nProperties70: {{\n{}P: \"UnitScaleFactor\", "
        "\"double\", \"Number\", \"\",{}\n}}\n}}\n"
        "Objects: {{\nGeometry: 1, \"Geometry::a\", \"Mesh\" {{\nVertices: *{} {{\na: {}\n}}\nPolygonVertexIndex: *{} "
        "{{\na: {}\n}}\n}}\n"
        "Model: 2, \"Model::a\", \"Mesh\" {{\nVersion: 232\n}}\n}}\nConnections: {{\nC: \"OO\",2,0\nC: "
        "\"OO\",1,2\n}}\n",
        axis("Up", 2, 1) + axis("Front", 1, -1) + axis("Coord", 0, 1), 100 * unit, 3 * points.size(),
        each(points, [](vec3 p) { return formatted(",{},{},{}", p.x, p.y, p.z); }).substr(1), 3 * triangles.size(),
        each(triangles, [](glm::ivec3 t) { return formatted(",{},{},{}", t.x, t.y, ~t.z); }).substr(1));
}

}  // namespace candela::testing
