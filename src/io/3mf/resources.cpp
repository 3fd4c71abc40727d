#include "io/3mf/resources.h"

#include <charconv>
#include <set>

#include "core/limits.h"
#include "core/text.h"
#include "io/lines.h"

namespace candela::threemf {
namespace {

constexpr size_t grey_paint = 0;
constexpr size_t corner_paint = 1;
constexpr uint32_t no_group = ~0u;  // Some programs number their resources from 0.

double number_of(const XmlTag& tag, std::string_view attribute) {
    const std::optional<double> number = Words(tag[attribute]).number();
    if (!number) fail("<{}> needs a number for {}", tag.name(), attribute);
    return *number;
}

uint32_t whole_of(const XmlTag& tag, std::string_view attribute, std::optional<uint32_t> absent = {}) {
    if (absent && tag[attribute].empty()) return *absent;
    const double number = number_of(tag, attribute);
    if (!(number >= 0 && number < limits::elements)) fail("<{}> can't have {} for {}", tag.name(), number, attribute);
    return static_cast<uint32_t>(number);
}

// #RRGGBB or #RRGGBBAA, in sRGB.
vec4 colour_of(std::string_view text) {
    uint32_t bits = 0;
    if ((text.size() != 7 && text.size() != 9) ||
        std::from_chars(text.begin() + 1, text.end(), bits, 16).ptr != text.end())
        fail("'{}' is not a colour", text.substr(0, 40));
    const vec4 colour = vec4(uvec4(text.size() == 7 ? bits << 8 | 255 : bits) >> uvec4(24, 16, 8, 0) & 255u) / 255.0f;
    return {linear_from_srgb(colour), colour.a};
}

double unit_named(std::string_view name) {
    constexpr std::array<std::pair<std::string_view, double>, 7> units{{{"", 1e-3},
                                                                        {"micron", 1e-6},
                                                                        {"millimeter", 1e-3},
                                                                        {"centimeter", 1e-2},
                                                                        {"inch", 0.0254},
                                                                        {"foot", 0.3048},
                                                                        {"meter", 1}}};
    const auto* found = std::ranges::find(units, name, [](const auto& unit) { return unit.first; });
    if (found == units.end()) fail("'{}' is not a unit", name.substr(0, 40));
    return found->second;
}

class PartReader {
public:
    PartReader(Resources& resources, std::string part, bool is_root)
        : all_(resources), part_(std::move(part)), is_root_(is_root) {}

    void visit(const XmlTag& tag) {
        const std::string_view name = tag.name();
        if (name == "vertex") {
            all_.attributes.positions.emplace_back(number_of(tag, "x"), number_of(tag, "y"), number_of(tag, "z"));
        } else if (name == "triangle") {
            read_triangle(tag);
        } else if (name == "object") {
            object_ = &(all_.objects[{part_, whole_of(tag, "id")}] = {std::string(tag["name"])});
            first_position_ = all_.attributes.positions.size();
            object_paint_ = {whole_of(tag, "pid", no_group), whole_of(tag, "pindex", 0)};
        } else if (name == "component") {
            object().components.push_back(placement_of(tag));
        } else if (name == "item" && is_root_) {
            all_.build.push_back(placement_of(tag));
        } else if (name == "model") {
            read_header(tag);
        } else {
            read_paint(tag);
        }
    }

    // The other parts that it uses.
    std::set<std::string> referred;

private:
    // One entry of a group of properties.
    struct Entry {
        size_t paint;
        Corner values;  // With no position.
    };

    Object& object() {
        if (object_ == nullptr) fail("this belongs in an <object>");
        return *object_;
    }

    void read_header(const XmlTag& tag) {
        if (is_root_) all_.unit = unit_named(tag["unit"]);
        Words required(tag["requiredextensions"]);
        for (std::string_view prefix = required.next(); !prefix.empty(); prefix = required.next()) {
            const std::string_view name = tag.namespace_of(prefix);
            if (!name.contains("/production/") && !name.contains("/material/"))
                fail("the file needs {}, which Candela can't read", name);
        }
    }

    Placement placement_of(const XmlTag& tag) {
        Placement placement{
            {tag["path"].empty() ? part_ : *referred.emplace(lower_case(tag["path"])).first, whole_of(tag, "objectid")},
            dmat4(1),
            formatted("{}, line {}", part_, tag.line())};
        Words numbers(tag["transform"]);
        for (int column = 0; column < 4 && !tag["transform"].empty(); ++column)
            placement.matrix[column] = {numbers.needed_triple(), column == 3 ? 1 : 0};
        return placement;
    }

    void read_paint(const XmlTag& tag) {
        const std::string_view name = tag.name();
        Attributes& attributes = all_.attributes;
        if (name == "basematerials" || name == "colorgroup" || name == "texture2dgroup" || name == "multiproperties") {
            group_ = &groups_[whole_of(tag, "id")];
            if (name == "texture2dgroup") source_ = whole_of(tag, "texid");
            if (name == "multiproperties") source_ = whole_of(tag, "pids");
        } else if (name == "texture2d") {
            const auto wrap = [](std::string_view style) {
                return style == "mirror"                     ? Wrap::mirror
                       : style == "clamp" || style == "none" ? Wrap::clamp
                                                             : Wrap::repeat;
            };
            textures_[whole_of(tag, "id")] = all_.paints.size();
            all_.paints.emplace_back(plain_material(true), std::string(tag["path"]))
                .material.texture(Slot::base_colour) = {.wrap_u = wrap(tag["tilestyleu"]),
                                                        .wrap_v = wrap(tag["tilestylev"]),
                                                        .nearest = tag["filter"] == "nearest"};
        } else if (group_ == nullptr) {
            return;
        } else if (name == "base") {
            group_->push_back({all_.paints.size()});
            Material& material = all_.paints.emplace_back(plain_material(true)).material;
            material.name = tag["name"];
            material.base_colour = colour_of(tag["displaycolor"]);
            // Programs that know nothing of alpha write it as 0.
            if (material.base_colour.a > 0 && material.base_colour.a < 1) material.alpha_mode = AlphaMode::blend;
        } else if (name == "color") {
            group_->push_back({corner_paint, {.colour = static_cast<uint32_t>(attributes.colours.size())}});
            attributes.colours.emplace_back(colour_of(tag["color"]));
        } else if (name == "tex2coord") {
            if (!textures_.contains(source_)) fail("there is no texture {}", source_);
            group_->push_back({textures_[source_], {.uv = static_cast<uint32_t>(attributes.uvs.size())}});
            attributes.uvs.emplace_back(number_of(tag, "u"), 1 - number_of(tag, "v"));
        } else if (name == "multi") {
            if (group_->empty()) all_.warnings.emplace_back("of a material in layers, only the first layer is drawn");
            group_->push_back(entry_of(source_, whole_of(tag, "pindices")));
        }
    }

    Entry entry_of(uint32_t group, uint32_t index) {
        if (group == no_group) return {grey_paint};
        const auto found = groups_.find(group);
        if (found != groups_.end() && index < found->second.size()) return found->second[index];
        if (found == groups_.end() && group == 0) return {grey_paint};  // Others write 0 for none.
        if (unknown_.insert(group).second)
            all_.warnings.push_back(
                formatted("property {} of group {} can't be drawn, so its faces are grey", index, group));
        return {grey_paint};
    }

    void read_triangle(const XmlTag& tag) {
        const uint32_t group = whole_of(tag, "pid", object_paint_.x);
        const uint32_t first = whole_of(tag, "p1", object_paint_.y);
        Faces& faces = object().faces[entry_of(group, first).paint];
        for (const auto& [vertex, property] : {std::pair{"v1", "p1"}, {"v2", "p2"}, {"v3", "p3"}}) {
            const size_t index = whole_of(tag, vertex);
            const size_t count = all_.attributes.positions.size() - first_position_;
            if (index >= count) fail("the triangle uses vertex {}, but its mesh has {}", index, count);
            faces.corners
                .emplace_back(group == no_group ? Corner() : entry_of(group, whole_of(tag, property, first)).values)
                .position = static_cast<uint32_t>(first_position_ + index);
        }
        faces.sizes.push_back(3);
    }

    Resources& all_;
    std::string part_;
    bool is_root_;
    Object* object_ = nullptr;
    size_t first_position_ = 0;
    uvec2 object_paint_{no_group, 0};  // A group and an entry.
    std::map<uint32_t, std::vector<Entry>> groups_;
    std::map<uint32_t, size_t> textures_;  // Their paints.
    std::set<uint32_t> unknown_;
    std::vector<Entry>* group_ = nullptr;
    uint32_t source_ = 0;  // The texture or the group that this group picks from.
};

}  // namespace

Resources read_resources(const Package& package) {
    std::string root;
    package.parse("_rels/.rels", [&](const XmlTag& tag) {
        if (root.empty() && tag["Type"].ends_with("/3dmodel")) root = lower_case(tag["Target"]);
    });
    if (root.empty()) fail("_rels/.rels: it names no model");

    // Only the root may refer to other parts.
    Resources resources;
    PartReader root_reader(resources, root, true);
    package.parse(root, [&](const XmlTag& tag) { root_reader.visit(tag); });
    for (const std::string& part : root_reader.referred) {
        PartReader reader(resources, part, false);
        if (part != root) package.parse(part, [&](const XmlTag& tag) { reader.visit(tag); });
    }
    return resources;
}

}  // namespace candela::threemf
