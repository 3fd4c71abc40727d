#pragma once

// Moves records between memory, where each lies whole, and lanes, where each word is a register.
// They go four words at a time through a transpose, which beats the gather instructions on most CPUs.

#include <cstring>
#include <utility>

#include "shading/dialect/wide.h"

namespace candela::lanes {
namespace detail {

using Quad = uint32_t __attribute__((vector_size(16)));
using Row = uint32_t __attribute__((vector_size(4 * lane_count)));
constexpr auto all_lanes = std::make_index_sequence<lane_count>{};

// Within each group of four lanes, alternates runs of `run` words from a and b, beginning at word `first`.
template <size_t run, size_t first, size_t... lane>
WIDE Row interleave(Row a, Row b, std::index_sequence<lane...> /*lanes*/) {
    return __builtin_shufflevector(
        a, b, (lane / 4 * 4 + first + (run == 1 ? lane % 4 / 2 : lane % 2) + lane / run % 2 * lane_count)...);
}

WIDE std::array<Row, 4> transpose(const std::array<Row, 4>& rows) {
    const Row a = interleave<1, 0>(rows[0], rows[1], all_lanes);
    const Row b = interleave<1, 0>(rows[2], rows[3], all_lanes);
    const Row c = interleave<1, 2>(rows[0], rows[1], all_lanes);
    const Row d = interleave<1, 2>(rows[2], rows[3], all_lanes);
    return {interleave<2, 0>(a, b, all_lanes), interleave<2, 2>(a, b, all_lanes), interleave<2, 0>(c, d, all_lanes),
            interleave<2, 2>(c, d, all_lanes)};
}

template <class Half, size_t... lane>
WIDE auto join(Half low, Half high, std::index_sequence<lane...> /*lanes*/) {
    return __builtin_shufflevector(low, high, lane...);
}

// Four words from the record of every fourth lane.
template <size_t width, class Stored>
WIDE auto load_quads(const Stored* const* records, size_t word) {
    if constexpr (width == 4) {
        Quad quad;
        std::memcpy(&quad, reinterpret_cast<const uint32_t*>(*records) + word, sizeof(quad));
        return quad;
    } else {
        return join(load_quads<width / 2>(records, word), load_quads<width / 2>(records + width / 2, word),
                    std::make_index_sequence<width>{});
    }
}

template <class Word, size_t... lane>
WIDE Row load_words(const Word& word_of, std::index_sequence<lane...> /*lanes*/) {
    return Row{word_of(lane)...};
}

}  // namespace detail

template <class Stored>
using Addresses = std::array<const Stored*, lane_count>;

// One record in every lane.
template <class Wide, class Stored>
WIDE Wide broadcast(const Stored& record) {
    constexpr size_t count = sizeof(Stored) / 4;
    const auto plain = std::bit_cast<std::array<uint32_t, count>>(record);
    std::array<Uint, count> words;
#pragma GCC unroll 32
    for (size_t word = 0; word < count; ++word) words[word] = plain[word];
    return std::bit_cast<Wide>(words);
}

template <class Wide, class Stored>
WIDE Wide gather(const Addresses<Stored>& records) {
    using namespace detail;
    static_assert(sizeof(Wide) == sizeof(Stored) * lane_count);
    constexpr size_t count = sizeof(Stored) / 4;
    std::array<Row, count> words;
    if constexpr (count < 4) {
#pragma GCC unroll 4
        for (size_t word = 0; word < count; ++word) {
            const auto word_of = [&](size_t lane) __attribute__((always_inline)) {
                return std::bit_cast<std::array<uint32_t, count>>(*records[lane])[word];
            };
            words[word] = load_words(word_of, all_lanes);
        }
    } else {
#pragma GCC unroll 16
        for (size_t step = 0; step < count; step += 4) {
            const size_t word = std::min(step, count - 4);
            const std::array<Row, 4> rows =
                transpose({load_quads<lane_count>(&records[0], word), load_quads<lane_count>(&records[1], word),
                           load_quads<lane_count>(&records[2], word), load_quads<lane_count>(&records[3], word)});
#pragma GCC unroll 4
            for (size_t i = 0; i < 4; ++i) words[word + i] = rows[i];
        }
    }
    return std::bit_cast<Wide>(words);
}

template <class Stored>
WIDE Addresses<Stored> addresses(const Stored* array, Uint index) {
    const std::array<uint32_t, lane_count> indices = index.array();
    Addresses<Stored> records;
#pragma GCC unroll 16
    for (size_t lane = 0; lane < lane_count; ++lane) records[lane] = array + indices[lane];
    return records;
}

template <class Wide, class Stored>
WIDE Wide gather(const Stored* array, Uint index) {
    return gather<Wide>(addresses(array, index));
}

WIDE Uint gather_texel(const uint32_t* const* table, Uint level, Uint texel) {
    const std::array<uint32_t, lane_count> levels = level.array();
    const std::array<uint32_t, lane_count> texels = texel.array();
    const auto word_of = [&](size_t lane) __attribute__((always_inline)) { return table[levels[lane]][texels[lane]]; };
    return std::bit_cast<Uint>(detail::load_words(word_of, detail::all_lanes));
}

// The reverse of gather(): each lane's record, whole.
template <class Stored, class Wide>
WIDE std::array<Stored, lane_count> unzip(const Wide& wide) {
    using namespace detail;
    static_assert(sizeof(Wide) == sizeof(Stored) * lane_count && sizeof(Stored) % sizeof(Quad) == 0);
    constexpr size_t quads = sizeof(Stored) / sizeof(Quad);
    const auto words = std::bit_cast<std::array<std::array<Row, 4>, quads>>(wide);
    std::array<Stored, lane_count> records;
#pragma GCC unroll 16
    for (size_t quad = 0; quad < quads; ++quad) {
        const auto rows = std::bit_cast<std::array<std::array<Quad, lane_count / 4>, 4>>(transpose(words[quad]));
#pragma GCC unroll 16
        for (size_t lane = 0; lane < lane_count; ++lane) {
            std::memcpy(reinterpret_cast<char*>(&records[lane]) + quad * sizeof(Quad), &rows[lane % 4][lane / 4],
                        sizeof(Quad));
        }
    }
    return records;
}

// Calls visit(lane) for each lane that is set, in order.
template <class Visit>
WIDE void for_each_lane(Mask mask, const Visit& visit) {
    for (uint32_t bits = mask.bits(); bits != 0; bits &= bits - 1) visit(static_cast<size_t>(std::countr_zero(bits)));
}

// 0, 1, 2, ...
WIDE Uint lane_numbers() {
    return std::bit_cast<Uint>(
        detail::load_words([](size_t lane) { return static_cast<uint32_t>(lane); }, detail::all_lanes));
}

}  // namespace candela::lanes
