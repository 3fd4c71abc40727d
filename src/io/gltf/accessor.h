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

// Normalised integers become fractions. `index` is the JSON value that refers to the accessor.
Elements<float> read_floats(const Document& document, const Json& index);
Elements<uint32_t> read_integers(const Document& document, const Json& index);

// What one step of an accessor's integers is worth: 1 unless it is normalised.
float unit_of(const Json& accessor);

}  // namespace candela::gltf
