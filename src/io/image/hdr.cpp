// Radiance's RGBE format.

#include <algorithm>
#include <ranges>

#include "core/text.h"
#include "io/cursor.h"
#include "io/image/codecs.h"

namespace candela {
namespace {

std::string_view take_line(Cursor& cursor) {
    return trim(as_text(cursor.take(std::min(as_text(cursor.rest()).find('\n'), cursor.rest().size()) + 1)));
}

void read_packed_row(Cursor& cursor, std::span<Rgba8> row) {
    for (int channel = 0; channel < 4; ++channel) {
        for (size_t x = 0; x < row.size();) {
            const size_t code = cursor.take(1)[0];
            const bool run = code > 128;
            const size_t count = run ? code - 128 : code;
            if (count == 0 || count > row.size() - x) fail("broken HDR: a run passes the end of its row");
            const Bytes values = cursor.take(run ? 1 : count);
            for (size_t i = 0; i < count; ++i) row[x++][channel] = values[run ? 0 : i];
        }
    }
}

// A pixel of 1, 1, 1 repeats the one before it.
void read_plain_row(Cursor& cursor, std::span<Rgba8> row) {
    size_t shift = 0;
    for (size_t x = 0; x < row.size();) {
        const Bytes pixel = cursor.take(4);
        if (x > 0 && shift < 32 && pixel[0] == 1 && pixel[1] == 1 && pixel[2] == 1) {
            const size_t count = std::min(size_t{pixel[3]} << shift, row.size() - x);
            std::ranges::fill(row.subspan(x, count), row[x - 1]);
            x += count;
            shift += 8;
        } else {
            row[x++] = Rgba8(pixel[0], pixel[1], pixel[2], pixel[3]);
            shift = 0;
        }
    }
}

void read_row(Cursor& cursor, std::span<Rgba8> row) {
    const Bytes next = cursor.rest();
    if (next.size() >= 4 && next[0] == 2 && next[1] == 2 && next[2] * 256u + next[3] == row.size() && row.size() >= 8) {
        cursor.take(4);
        read_packed_row(cursor, row);
    } else {
        read_plain_row(cursor, row);
    }
}

}  // namespace

Image<vec4> decode_hdr(Bytes bytes) {
    Cursor cursor(bytes, "HDR");
    double exposure = 1;
    for (std::string_view line = take_line(cursor); !line.empty(); line = take_line(cursor)) {
        if (line == "FORMAT=32-bit_rle_xyze") fail("this HDR holds XYZ; save it as RGB");
        if (line.starts_with("EXPOSURE=")) exposure *= parse_number(line.substr(9)).value_or(1);
    }
    if (!(exposure > 0)) exposure = 1;

    const auto words = take_line(cursor) | std::views::split(' ') |
                       std::views::filter([](auto w) { return !w.empty(); }) |
                       std::ranges::to<std::vector<std::string>>();
    if (words.size() != 4 || (words[0] != "-Y" && words[0] != "+Y") || (words[2] != "+X" && words[2] != "-X")) {
        fail("broken HDR: its size line is not like '-Y 512 +X 1024'");
    }
    const auto side = [](const std::string& word) {
        return static_cast<uint32_t>(std::clamp(parse_number(word).value_or(0), 0.0, 4e9));
    };
    const uvec2 size(side(words[3]), side(words[1]));
    check_image_size(size.x, size.y);

    std::array<float, 256> scales{};
    for (int e = 1; e < 256; ++e) scales[e] = static_cast<float>(std::ldexp(1 / exposure, e - 136));
    // The rows are read twice, so that a file which ends early is refused before memory is taken for all of them.
    std::vector<Rgba8> row(size.x);
    Cursor ahead = cursor;
    for (size_t y = 0; y < size.y; ++y) read_row(ahead, row);
    Image<vec4> image(size);
    for (size_t y = 0; y < size.y; ++y) {
        read_row(cursor, row);
        if (words[2] == "-X") std::ranges::reverse(row);
        const size_t line = words[0] == "-Y" ? y : size.y - 1 - y;
        for (size_t x = 0; x < size.x; ++x) image[x, line] = vec4(vec3(row[x]) * scales[row[x].a], 1);
    }
    return image;
}

}  // namespace candela
