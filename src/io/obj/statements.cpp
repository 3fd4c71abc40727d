// The parts are read twice. The first reading counts their vertices, so that the second knows where each goes and what
// a negative index means.

#include "io/obj/statements.h"

#include "core/limits.h"
#include "core/parallel.h"
#include "core/text.h"
#include "io/lines.h"

namespace candela::obj {
namespace {

struct Counts {
    size_t positions = 0;
    size_t uvs = 0;
    size_t normals = 0;
    size_t lines = 0;
};

struct Part {
    std::string_view text;
    Counts before;
    std::vector<Run> runs;
    std::vector<std::string> libraries;
    std::vector<vec3> colours;  // Of its positions, up to the last that has one.
    Result<> result;
};

// No cut falls within a statement that goes on over several lines.
std::vector<Part> cut_into_parts(std::string_view text, size_t part_bytes) {
    std::vector<Part> parts;
    while (!text.empty()) {
        size_t end = text.find('\n', part_bytes);
        const auto goes_on = [&] {
            size_t last = end;
            while (last > 0 && text[last - 1] != '\n' && static_cast<unsigned char>(text[last - 1]) <= ' ') --last;
            return last > 0 && text[last - 1] == '\\';
        };
        while (end != std::string_view::npos && goes_on()) end = text.find('\n', end + 1);
        parts.push_back({text.substr(0, end == std::string_view::npos ? end : end + 1)});
        text.remove_prefix(parts.back().text.size());
    }
    return parts;
}

Counts count_statements(std::string_view text) {
    Counts counts;
    Lines lines(text);
    while (std::optional<Words> words = lines.next()) {
        const std::string_view keyword = words->next();
        counts.positions += is_word(keyword, "v") ? 1 : 0;
        counts.uvs += is_word(keyword, "vt") ? 1 : 0;
        counts.normals += is_word(keyword, "vn") ? 1 : 0;
    }
    counts.lines = lines.number();
    return counts;
}

class PartParser {
public:
    PartParser(Part& part, Attributes& attributes) : part_(part), attributes_(attributes), so_far_(part.before) {}

    void parse() {
        part_.result = guarded([&] {
            while (std::optional<Words> words = lines_.next()) read(*words);
        });
        if (!part_.result) part_.result = std::unexpected(part_.result.error().at(place()));
    }

private:
    [[nodiscard]] std::string place() const { return formatted("line {}", part_.before.lines + lines_.number()); }

    void read(Words& words) {
        const std::string_view keyword = words.next();
        if (is_word(keyword, "v")) {
            read_vertex(words);
        } else if (is_word(keyword, "f")) {
            read_element(words, Topology::faces);
        } else if (is_word(keyword, "vt")) {
            const double u = words.needed_number();
            attributes_.uvs[so_far_.uvs++] = {u, 1 - words.number().value_or(0)};
        } else if (is_word(keyword, "vn")) {
            attributes_.normals[so_far_.normals++] = words.needed_triple();
        } else if (is_word(keyword, "l") || is_word(keyword, "p")) {
            read_element(words, is_word(keyword, "l") ? Topology::lines : Topology::points);
        } else if (is_word(keyword, "s")) {
            const std::string group = lower_case(words.next());
            fresh_run().smoothing_group =
                group == "off" || group == "0" ? 0 : static_cast<uint32_t>(std::hash<std::string>{}(group)) | 1u;
        } else if (is_word(keyword, "usemtl")) {
            fresh_run().material = words.rest();
        } else if (is_word(keyword, "o")) {
            fresh_run().object = words.rest();
        } else if (is_word(keyword, "g")) {
            fresh_run().group = words.rest();
        } else if (is_word(keyword, "mtllib")) {
            part_.libraries.emplace_back(words.rest());
        } else if (is_word(keyword, "surf")) {
            fail("this is a free-form surface; export the model as polygons");
        }
    }

    Run& fresh_run() {
        return part_.runs.empty() || !part_.runs.back().faces.sizes.empty() ? part_.runs.emplace_back()
                                                                            : part_.runs.back();
    }

    void read_vertex(Words& words) {
        attributes_.positions[so_far_.positions++] = words.needed_triple();
        const std::optional<double> red = words.number();
        if (!red) return;
        const std::optional<double> green = words.number();
        const std::optional<double> blue = words.number();
        if (!green || !blue) return;
        part_.colours.resize(so_far_.positions - part_.before.positions, vec3(NAN));
        part_.colours.back() = {*red, *green, *blue};
    }

    // Takes one index and the slash after it. An index may run ahead of the lines that define it.
    static uint32_t take_index(std::string_view& word, size_t so_far, size_t total, std::string_view thing) {
        const char* next = word.begin();
        const bool back = next != word.end() && *next == '-';
        if (back || (next != word.end() && *next == '+')) ++next;
        size_t given = 0;
        for (; next != word.end() && *next >= '0' && *next <= '9' && given <= limits::elements; ++next)
            given = 10 * given + (*next - '0');
        if (next != word.end() && *next != '/' && *next != '#') fail("expected an index, not '{}'", word.substr(0, 40));
        word = next != word.end() && *next == '/' ? std::string_view(next + 1, word.end()) : std::string_view();

        // Exporters write indices for normals and UVs even when told to leave those out.
        if (given == 0 || total == 0) return Corner::absent;
        if (back && given > so_far) fail("index -{} lies before the start of the file", given);
        if (given > total) fail("it uses {} {}, but the file has {}", thing, given, total);
        return static_cast<uint32_t>(back ? so_far - given : given - 1);
    }

    void read_element(Words& words, Topology topology) {
        corners_.clear();
        for (std::string_view word = words.next(); !word.empty(); word = words.next()) {
            Corner& corner =
                corners_.emplace_back(take_index(word, so_far_.positions, attributes_.positions.size(), "vertex"));
            if (corner.position == Corner::absent) fail("it uses a vertex that is not there; they count from 1");
            if (!word.empty()) corner.uv = take_index(word, so_far_.uvs, attributes_.uvs.size(), "texture coordinate");
            if (!word.empty()) corner.normal = take_index(word, so_far_.normals, attributes_.normals.size(), "normal");
        }
        if (corners_.empty()) return;
        // Blender once wrote loose edges as faces.
        if (topology == Topology::faces && corners_.size() < 3) topology = Topology::lines;
        if (corners_.size() == 1) topology = Topology::points;
        Run& run = part_.runs.empty() || part_.runs.back().topology != topology ? fresh_run() : part_.runs.back();
        run.topology = topology;
        for (const Corner& corner : corners_) run.faces.corners.push_back(corner);
        run.faces.close(corners_.size(), [&] { return place(); });
    }

    Part& part_;
    Attributes& attributes_;
    Lines lines_{part_.text};
    Counts so_far_;
    std::vector<Corner> corners_;
};

}  // namespace

Statements parse_statements(std::string_view text, size_t part_bytes) {
    std::vector<Part> parts = cut_into_parts(text, part_bytes);
    parallel_for(parts.size(), [&](size_t i) { parts[i].before = count_statements(parts[i].text); });
    Counts all;
    for (Part& part : parts) {
        const Counts own = std::exchange(part.before, all);
        all = {all.positions + own.positions, all.uvs + own.uvs, all.normals + own.normals, all.lines + own.lines};
    }
    if (const size_t most = std::max({all.positions, all.uvs, all.normals}); most > limits::elements)
        fail("it has {} vertices, and the limit is {}", most, limits::elements);

    Statements file{{std::vector<dvec3>(all.positions), std::vector<vec2>(all.uvs), std::vector<vec3>(all.normals)}};
    parallel_for(parts.size(), [&](size_t i) { PartParser(parts[i], file.attributes).parse(); });
    for (Part& part : parts) {
        value_or_fail(part.result);
        file.runs.append_range(part.runs | std::views::as_rvalue);
        file.libraries.append_range(part.libraries);
        if (part.colours.empty()) continue;
        // A vertex with no colour is made white when its mesh is finished.
        file.attributes.colours.resize(all.positions, vec3(NAN));
        std::ranges::copy(part.colours, &file.attributes.colours[part.before.positions]);
    }
    return file;
}

}  // namespace candela::obj
