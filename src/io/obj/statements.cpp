#include "io/obj/statements.h"

#include <charconv>
#include <unordered_map>

#include "core/error.h"
#include "core/text.h"
#include "io/obj/lines.h"

namespace candela::obj {
namespace {

class Parser {
public:
    explicit Parser(std::string_view text) : lines_(text) {}

    Statements parse() {
        while (std::optional<Words> words = lines_.next()) read(*words);
        // An index may run ahead of the lines that define it, so the furthest is checked last.
        check(furthest_position_, result_.positions.size(), "vertex");
        drop_or_check(furthest_uv_, &Corner::uv, result_.uvs.size(), "texture coordinate");
        drop_or_check(furthest_normal_, &Corner::normal, result_.normals.size(), "normal");
        if (!result_.colours.empty()) result_.colours.resize(result_.positions.size(), vec3(1));
        return std::move(result_);
    }

private:
    struct Furthest {
        size_t count = 0;
        size_t line = 0;
    };

    void read(Words& words) {
        const std::string keyword = lower_case(words.next());
        if (keyword == "v") {
            read_vertex(words);
        } else if (keyword == "vt") {
            const double u = number(words);
            result_.uvs.emplace_back(u, 1 - words.number().value_or(0));
        } else if (keyword == "vn") {
            result_.normals.emplace_back(triple(words));
        } else if (keyword == "f") {
            read_face(words);
        } else if (keyword == "s") {
            const std::string group = lower_case(words.next());
            smoothing_group_ =
                group == "off" || group == "0" ? 0 : static_cast<uint32_t>(std::hash<std::string>{}(group)) | 1u;
        } else if (keyword == "usemtl") {
            material_ = words.rest();
            part_ = std::nullopt;
        } else if (keyword == "mtllib") {
            result_.libraries.emplace_back(words.rest());
        } else if (keyword == "l" || keyword == "p") {
            ++result_.points_and_lines;
        }
    }

    double number(Words& words) const {
        if (const std::optional<double> value = words.number()) return *value;
        const std::string_view word = words.next().substr(0, 40);
        fail("line {}: expected a number, not {}", lines_.number(),
             word.empty() ? "the end of the line" : formatted("'{}'", word));
    }

    dvec3 triple(Words& words) const { return {number(words), number(words), number(words)}; }

    void read_vertex(Words& words) {
        result_.positions.push_back(triple(words));
        const std::array more{words.number(), words.number(), words.number()};
        if (more[0] && more[1] && more[2]) {
            result_.colours.resize(result_.positions.size(), vec3(1));
            result_.colours.back() = vec3(more[0].value_or(0), more[1].value_or(0), more[2].value_or(0));
        }
    }

    // Takes one index and the slash after it.
    uint32_t take_index(std::string_view& word, size_t defined, Furthest& furthest) const {
        std::string_view digits = word.substr(0, word.find('/'));
        word.remove_prefix(std::min(word.size(), digits.size() + 1));
        if (digits.empty()) return Corner::absent;
        if (digits.starts_with('+')) digits.remove_prefix(1);
        int32_t given = 0;
        const auto [stop, error] = std::from_chars(digits.begin(), digits.end(), given);
        if (error != std::errc{} || (stop != digits.end() && *stop != '#')) {
            fail("line {}: expected an index, not '{}'", lines_.number(), digits.substr(0, 40));
        }
        if (given == 0) return Corner::absent;
        const int64_t index = given < 0 ? static_cast<int64_t>(defined) + given : given - 1;
        if (index < 0) fail("line {}: index {} lies before the start of the file", lines_.number(), given);
        if (std::cmp_greater_equal(index, furthest.count)) furthest = {static_cast<size_t>(index) + 1, lines_.number()};
        return static_cast<uint32_t>(index);
    }

    void read_face(Words& words) {
        Face face{result_.corners.size(), 0, smoothing_group_};
        for (std::string_view word = words.next(); !word.empty(); word = words.next(), ++face.corner_count) {
            const Corner corner{take_index(word, result_.positions.size(), furthest_position_),
                                take_index(word, result_.uvs.size(), furthest_uv_),
                                take_index(word, result_.normals.size(), furthest_normal_)};
            if (corner.position == Corner::absent) fail("line {}: vertex indices count from 1", lines_.number());
            result_.corners.push_back(corner);
        }
        if (face.corner_count < 3) {
            ++result_.points_and_lines;
            return;
        }
        if (!part_) {
            const auto [entry, added] = part_by_material_.try_emplace(material_, result_.parts.size());
            if (added) result_.parts.push_back({material_});
            part_ = entry->second;
        }
        result_.parts[*part_].faces.push_back(face);
    }

    static void check(Furthest furthest, size_t count, std::string_view thing) {
        if (furthest.count > count)
            fail("line {}: the face uses {} {}, but the file has {}", furthest.line, thing, furthest.count, count);
    }

    // Exporters write indices for normals and UVs even when told to leave those out.
    void drop_or_check(Furthest furthest, uint32_t Corner::* member, size_t count, std::string_view thing) {
        if (count > 0) {
            check(furthest, count, thing);
        } else if (furthest.count > 0) {
            for (Corner& corner : result_.corners) corner.*member = Corner::absent;
        }
    }

    Lines lines_;
    Statements result_;
    std::string material_;
    std::optional<size_t> part_;
    std::unordered_map<std::string, size_t> part_by_material_;
    uint32_t smoothing_group_ = 0;
    Furthest furthest_position_;
    Furthest furthest_uv_;
    Furthest furthest_normal_;
};

}  // namespace

Statements parse_statements(std::string_view text) { return Parser(text).parse(); }

}  // namespace candela::obj
