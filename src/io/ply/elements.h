#pragma once

// PLY's own layer: lists of elements, each with named numbers and lists of numbers.

#include <vector>

#include "io/cursor.h"
#include "io/lines.h"

namespace candela::ply {

enum class Type : uint8_t { int8, uint8, int16, uint16, int32, uint32, float32, float64 };

struct Property {
    std::string name;  // In lower case.
    Type type;
    std::optional<Type> count_type;  // Of a list.
};

struct Element {
    // The place of the first of these properties that it has.
    [[nodiscard]] std::optional<size_t> find(std::initializer_list<std::string_view> names) const;

    std::string name;
    size_t count;
    std::vector<Property> properties;
};

// One element's values.
class Row {
public:
    // Empty or longer where the property is a list.
    [[nodiscard]] std::span<const double> list(size_t property) const {
        return std::span(values_).subspan(starts_[property], starts_[property + 1] - starts_[property]);
    }
    double operator[](size_t property) const { return list(property).empty() ? 0 : list(property)[0]; }

private:
    friend class File;

    std::vector<double> values_;
    std::vector<size_t> starts_;
};

class File {
public:
    // It reads the header, and fails unless there are bytes enough for what that promises.
    explicit File(Bytes bytes);

    [[nodiscard]] const std::vector<Element>& elements() const { return elements_; }
    [[nodiscard]] const std::vector<std::string>& texture_names() const { return texture_names_; }

    // Each kind of element must be read once, in order. A failure of `use` gets the place added.
    void read(const Element& element, const std::function<void(const Row&)>& use);

    // Of the row that is being read.
    [[nodiscard]] std::string place_in(const Element& element) const;

private:
    enum class Format : uint8_t { unknown, text, little_endian, big_endian };

    // It gives false at the header's end.
    bool read_header_line(Words words);
    double take(Type type);
    double take_text();

    Lines lines_;
    Words words_{{}};
    Cursor cursor_;
    size_t number_ = 0;  // Of that row.
    Format format_ = Format::unknown;
    std::vector<Element> elements_;
    std::vector<std::string> texture_names_;
};

}  // namespace candela::ply
