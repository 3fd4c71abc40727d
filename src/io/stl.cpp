// STL. Its normals are left out, since they are often zero or wrong, and its faces are flat.

#include "core/limits.h"
#include "core/text.h"
#include "io/cursor.h"
#include "io/lines.h"
#include "io/mesh/polygons.h"
#include "io/mesh/weld.h"
#include "io/readers.h"

namespace candela {
namespace {

constexpr size_t stl_header_bytes = 80;
constexpr size_t facet_bytes = 50;

struct Facets {
    std::vector<vec3> corners;
    std::vector<Rgba8> colours;  // Empty, or sRGB for each corner. One with no alpha has no colour.
    dvec3 origin{0};
};

// A binary file's header may begin with "solid" too, so the facets' bytes decide.
bool is_text_stl(Bytes bytes) {
    const std::string_view start = text_of(as_text(bytes)).substr(0, 1024);
    return is_word(trim(start).substr(0, 5), "solid") &&
           !start.substr(std::min(start.size(), stl_header_bytes)).contains('\0');
}

Facets read_text_facets(std::string_view text) {
    std::vector<dvec3> positions;
    Lines lines(text);
    bool closed = false;
    const Result<> read = guarded([&] {
        size_t first = 0;
        while (std::optional<Words> words = lines.next()) {
            for (std::string_view word = words->next(); !word.empty(); word = words->next()) {
                closed = is_word(word, "endfacet") || is_word(word, "endsolid") || is_word(word, "end");
                if (is_word(word, "vertex")) positions.push_back(words->needed_triple());
                if (is_word(word, "endloop") && positions.size() - std::exchange(first, positions.size()) != 3)
                    fail("a facet must have three vertices");
                // The rest of such a line is a name, unless the whole file is one line.
                const bool named = is_word(word, "solid") || (closed && !is_word(word, "endfacet"));
                if (named && !words->rest().contains("outer loop")) break;
            }
        }
        if (positions.empty()) fail("it has no facets");
        if (!closed || positions.size() % 3 != 0) fail("the file is truncated: it ends within a facet");
    });
    if (!read) throw Failure(read.error().at(formatted("line {}", lines.number())));

    Facets facets{.origin = origin_for(positions)};
    for (const dvec3& position : positions) facets.corners.emplace_back(position - facets.origin);
    return facets;
}

// The last two bytes of a facet may hold a colour. With COLOR= in the header, it is red first where the top bit is
// clear, and else the header's. Without, it is blue first where that bit is set.
Rgba8 facet_colour(uint16_t bits, std::optional<Rgba8> of_header) {
    const uvec3 channels = (uvec3(bits) >> uvec3(0, 5, 10) & 31u) * 255u / 31u;
    const bool top = bits >> 15 != 0;
    if (of_header) return top ? *of_header : Rgba8(channels, 255);
    return top ? Rgba8(channels.z, channels.y, channels.x, 255) : Rgba8(0);
}

Facets read_binary_facets(Bytes bytes) {
    Cursor cursor(bytes, "STL");
    const std::string_view header = as_text(cursor.take(stl_header_bytes));
    size_t count = cursor.take<uint32_t>();
    const size_t room = cursor.rest().size() / facet_bytes;
    // A program that writes as it goes may never come back to fill in the count.
    if (count == 0) count = room;
    if (count > room)
        fail("the file is truncated, or is not STL: it says that it has {} facets, and has room for {}", count, room);
    if (count == 0) fail("it has no facets");
    if (3 * count > limits::elements) fail("it has {} corners, and the limit is {}", 3 * count, limits::elements);

    std::optional<Rgba8> of_header;
    if (const size_t place = header.find("COLOR="); place < stl_header_bytes - 9)
        of_header = Rgba8(bytes[place + 6], bytes[place + 7], bytes[place + 8], 255);
    Facets facets{std::vector<vec3>(3 * count)};
    bool any_bits = false;
    for (size_t i = 0; i < count; ++i) {
        const auto values = cursor.take<std::array<vec3, 4>>();
        std::copy_n(&values[1], 3, &facets.corners[3 * i]);
        const auto bits = cursor.take<uint16_t>();
        any_bits |= bits != 0;
        const Rgba8 colour = facet_colour(bits, of_header);
        if (colour.a == 0) continue;
        facets.colours.resize(facets.corners.size(), Rgba8(0));
        std::fill_n(&facets.colours[3 * i], 3, colour);
    }
    // Programs write the header's colour and leave the facets' bytes at zero, which is not to say that all are black.
    if (of_header && !any_bits) std::ranges::fill(facets.colours, *of_header);
    return facets;
}

}  // namespace

Draft read_stl(const Reading& reading) {
    const Facets facets = is_text_stl(reading.bytes) ? read_text_facets(text_of(as_text(reading.bytes)))
                                                     : read_binary_facets(reading.bytes);
    const bool coloured = !facets.colours.empty();
    const Welded welded =
        weld(facets.corners, [&](size_t a, size_t b) { return !coloured || facets.colours[a] == facets.colours[b]; });

    Piece piece{.origin = facets.origin};
    Geometry& geometry = piece.geometry;
    geometry.triangles.resize(facets.corners.size() / 3);
    std::ranges::copy(welded.numbers, &geometry.triangles[0].x);
    geometry.vertices.reserve(welded.sources.size());
    for (const uint32_t corner : welded.sources) {
        geometry.vertices.push_back({facets.corners[corner]});
        if (!coloured) continue;
        const Rgba8 colour = facets.colours[corner];
        geometry.extras.emplace_back().colour =
            colour.a == 0 ? plain_material(false).base_colour : vec4(linear_from_srgb(vec3(colour) / 255.0f), 1);
    }

    Draft draft;
    draft.add_whole(reading.stem, std::move(piece), draft.model.rest.materials.add(plain_material(coloured)));
    return draft;
}

}  // namespace candela
