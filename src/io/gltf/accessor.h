#pragma once

#include <utility>
#include <vector>

#include "io/gltf/document.h"

namespace candela::gltf {

// An accessor's elements, unpacked.
template <class T>
struct Elements {
    std::vector<T> values;
    size_t width = 1;

    [[nodiscard]] size_t count() const { return values.size() / width; }

    // Components past the element's own come from `rest`.
    template <int n>
    [[nodiscard]] glm::vec<n, T> get(size_t index, glm::vec<n, T> rest) const {
        for (int i = 0; i < n && std::cmp_less(i, width); ++i) rest[i] = values[index * width + i];
        return rest;
    }
};

// The elements that are wanted: the first `count`, or else those of them that are `chosen`, in rising order.
struct Selection {
    [[nodiscard]] size_t size() const { return chosen.empty() ? count : chosen.size(); }
    size_t operator[](size_t i) const { return chosen.empty() ? i : chosen[i]; }

    size_t count;
    std::span<const uint32_t> chosen;
};

// Normalised integers become fractions. `index` is the JSON value that refers to the accessor.
Elements<float> read_floats(const Document& document, const Json& index, std::optional<Selection> wanted = {});
Elements<uint32_t> read_integers(const Document& document, const Json& index);

// Fails unless the file has the data that an accessor's count promises, or the count is small.
void check_backing(const Document& document, const Json& index);

// What one step of an accessor's integers is worth: 1 unless it is normalised.
float unit_of(const Json& accessor);

}  // namespace candela::gltf
