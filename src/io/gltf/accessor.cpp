#include "io/gltf/accessor.h"

#include <algorithm>
#include <cstring>

#include "core/limits.h"

namespace candela::gltf {
namespace {

struct Shape {
    size_t rows;
    size_t columns;
};

Shape shape_of(const Json& type) {
    const std::string_view name = type.text();
    if (name == "SCALAR") return {1, 1};
    if (name.size() == 4 && name[3] >= '2' && name[3] <= '4') {
        const auto rows = static_cast<size_t>(name[3] - '0');
        if (name.starts_with("VEC")) return {rows, 1};
        if (name.starts_with("MAT")) return {rows, rows};
    }
    type.refuse("'{}' is not a type of accessor", name);
}

// Calls `use` with a zero of the C++ type that a componentType names.
template <class Use>
auto with_component(const Json& type, const Use& use) {
    switch (type.whole()) {
        case 5120:
            return use(int8_t{});
        case 5121:
            return use(uint8_t{});
        case 5122:
            return use(int16_t{});
        case 5123:
            return use(uint16_t{});
        case 5125:
            return use(uint32_t{});
        case 5126:
            return use(float{});
        default:
            type.refuse("{} is not a component type", type.whole());
    }
}

// Reads elements from the view that `place` names.
template <class T>
std::vector<T> unpack(const Document& document, const Json& place, const Json& type, Shape shape,
                      const Selection& wanted) {
    const size_t count = wanted.count;
    return with_component(type, [&]<class Component>(Component component) {
        if (std::is_integral_v<T> && !std::is_unsigned_v<Component>) type.refuse("expected unsigned integers");
        const Document::View view = document.view(place["bufferView"]);
        // Each column of a matrix begins on a multiple of four bytes.
        const size_t column_bytes = shape.columns > 1 ? divide_up<size_t>(shape.rows * sizeof(Component), 4) * 4
                                                      : shape.rows * sizeof(Component);
        const size_t element_bytes = column_bytes * shape.columns;
        const size_t stride = view.stride != 0 ? view.stride : element_bytes;
        const size_t offset = place["byteOffset"].whole(0);
        if (count > 0 && offset + (count - 1) * stride + element_bytes > view.bytes.size()) {
            place.refuse("the accessor's {} elements don't fit in its buffer view of {} bytes", count,
                         view.bytes.size());
        }

        std::vector<T> values(wanted.size() * shape.rows * shape.columns);
        T* out = values.data();
        if (std::is_same_v<T, Component> && stride == element_bytes && wanted.chosen.empty() && count > 0) {
            std::memcpy(out, &view.bytes[offset], count * stride);
            return values;
        }
        for (size_t i = 0; i < wanted.size(); ++i) {
            for (size_t column = 0; column < shape.columns; ++column) {
                const unsigned char* in = &view.bytes[offset + wanted[i] * stride + column * column_bytes];
                for (size_t row = 0; row < shape.rows; ++row) {
                    std::memcpy(&component, in + row * sizeof(Component), sizeof(Component));
                    *out++ = static_cast<T>(+component);
                }
            }
        }
        return values;
    });
}

template <class T>
Elements<T> read(const Document& document, const Json& index, std::optional<Selection> selection) {
    const Json& accessor = document.accessor(index);
    const Shape shape = shape_of(accessor["type"]);
    const Json type = accessor["componentType"];
    const size_t count = document.count_of(index);
    const Selection wanted = selection.value_or(Selection{count});
    if (count < wanted.count) index.refuse("the accessor has {} elements, and {} are needed", count, wanted.count);
    if (!selection) check_backing(document, index);

    Elements<T> elements{.width = shape.rows * shape.columns};
    elements.values = accessor["bufferView"] ? unpack<T>(document, accessor, type, shape, wanted)
                                             : std::vector<T>(wanted.size() * elements.width);
    if (const Json sparse = accessor["sparse"]) {
        const Selection changes{sparse["count"].index(count + 1, "elements")};
        const auto indices =
            unpack<uint32_t>(document, sparse["indices"], sparse["indices"]["componentType"], {1, 1}, changes);
        const std::vector<T> values = unpack<T>(document, sparse["values"], type, shape, changes);
        for (size_t i = 0; i < changes.count; ++i) {
            if (indices[i] >= count) sparse.refuse("index {} is past the accessor's {} elements", indices[i], count);
            const size_t place = wanted.chosen.empty()
                                     ? indices[i]
                                     : std::ranges::lower_bound(wanted.chosen, indices[i]) - wanted.chosen.begin();
            if (place < wanted.size() && wanted[place] == indices[i])
                std::copy_n(&values[i * elements.width], elements.width, &elements.values[place * elements.width]);
        }
    }
    return elements;
}

}  // namespace

void check_backing(const Document& document, const Json& index) {
    const Json& accessor = document.accessor(index);
    const size_t count = document.count_of(index);
    if (const Json view = accessor["bufferView"]) {
        std::ignore = document.view(view);
    } else if (count > limits::unbacked_elements) {
        accessor.refuse("the accessor has {} elements and no data, and the limit is {}", count,
                        limits::unbacked_elements);
    }
}

float unit_of(const Json& accessor) {
    if (!accessor["normalized"].flag()) return 1;
    return with_component(accessor["componentType"], []<class Component>(Component) {
        return std::is_integral_v<Component> ? 1 / static_cast<float>(std::numeric_limits<Component>::max()) : 1.0f;
    });
}

Elements<float> read_floats(const Document& document, const Json& index, std::optional<Selection> wanted) {
    Elements<float> elements = read<float>(document, index, wanted);
    if (const float unit = unit_of(document.accessor(index)); unit != 1) {
        for (float& value : elements.values) value = std::max(value * unit, -1.0f);
    }
    return elements;
}

Elements<uint32_t> read_integers(const Document& document, const Json& index) {
    return read<uint32_t>(document, index, std::nullopt);
}

}  // namespace candela::gltf
