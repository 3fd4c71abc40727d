#include "io/ply/elements.h"

#include "core/limits.h"
#include "core/text.h"

namespace candela::ply {
namespace {

Type type_named(std::string_view word) {
    constexpr auto names =
        std::to_array<std::string_view>({"char", "uchar", "short", "ushort", "int", "uint", "float", "double", "int8",
                                         "uint8", "int16", "uint16", "int32", "uint32", "float32", "float64"});
    const auto* found = std::ranges::find(names, lower_case(word));
    if (found == names.end()) fail("'{}' is not a type", word.substr(0, 40));
    return static_cast<Type>((found - names.begin()) % 8);
}

size_t bytes_in(Type type) { return std::array{1, 1, 2, 2, 4, 4, 4, 8}[static_cast<size_t>(type)]; }

template <class T>
double take_as(Cursor& cursor, bool swapped) {
    auto bytes = cursor.take<std::array<unsigned char, sizeof(T)>>();
    if (swapped) std::ranges::reverse(bytes);
    return std::bit_cast<T>(bytes);
}

size_t as_count(double number, size_t most) {
    if (!(number >= 0 && number <= static_cast<double>(most)) || number != std::floor(number))
        fail("expected a count of at most {}, not {}", most, number);
    return static_cast<size_t>(number);
}

}  // namespace

std::optional<size_t> Element::find(std::initializer_list<std::string_view> names) const {
    for (const std::string_view wanted : names) {
        if (const auto found = std::ranges::find(properties, wanted, &Property::name); found != properties.end())
            return found - properties.begin();
    }
    return std::nullopt;
}

File::File(Bytes bytes) : lines_(text_of(as_text(bytes))), cursor_({}, "PLY") {
    if (!is_word(lines_.next().value_or(words_).next(), "ply"))
        fail("this is not a PLY file: it does not begin with 'ply'");
    const auto ended_in = [&](std::string_view ending) {
        return as_text(bytes).substr(0, bytes.size() - lines_.rest().size()).ends_with(ending);
    };
    const bool bare_returns = ended_in("\r");
    const Result<> header = guarded([&] {
        for (bool more = true; more;) {
            const std::optional<Words> words = lines_.next();
            if (!words) fail("the file is truncated: it ends before end_header");
            more = read_header_line(*words);
        }
        if (format_ == Format::unknown) fail("the header names no format that PLY has");
    });
    if (!header) throw Failure(header.error().at(formatted("line {}", lines_.number())));
    // After a header whose lines end in a bare CR, an LF is the first byte of the data.
    cursor_ = {bytes.last(lines_.rest().size() + (bare_returns && ended_in("\r\n") ? 1 : 0)), "PLY"};

    size_t left = cursor_.rest().size() + (format_ == Format::text ? 1 : 0);
    for (const Element& element : elements_) {
        size_t least = 0;
        for (const Property& property : element.properties)
            least += format_ == Format::text ? 2 : bytes_in(property.count_type.value_or(property.type));
        if (least * element.count > left)
            fail("the file is truncated: it has no room for {} of element '{}'", element.count, element.name);
        left -= least * element.count;
    }
}

bool File::read_header_line(Words words) {
    const std::string keyword = lower_case(words.next());
    const std::string first = lower_case(words.next());
    if (keyword == "format") {
        if (first == "ascii") format_ = Format::text;
        if (first == "binary_little_endian") format_ = Format::little_endian;
        if (first == "binary_big_endian") format_ = Format::big_endian;
    } else if (keyword == "comment" && first == "texturefile") {
        texture_names_.emplace_back(words.rest());
    } else if (keyword == "element") {
        elements_.push_back({first, as_count(words.needed_number(), limits::elements)});
    } else if (keyword == "property") {
        if (elements_.empty()) fail("a property comes before any element");
        const std::optional<Type> count_type = first == "list" ? std::optional(type_named(words.next())) : std::nullopt;
        const Type type = type_named(count_type ? words.next() : first);
        elements_.back().properties.push_back({lower_case(words.next()), type, count_type});
    }
    return keyword != "end_header";
}

double File::take_text() {
    for (;;) {
        if (const std::optional<double> number = words_.number()) return *number;
        if (!Words(words_).next().empty()) return words_.needed_number();
        const std::optional<Words> line = lines_.next();
        if (!line) fail("the file is truncated");
        words_ = *line;
    }
}

double File::take(Type type) {
    if (format_ == Format::text) return take_text();
    constexpr std::array takers{take_as<int8_t>,  take_as<uint8_t>,  take_as<int16_t>, take_as<uint16_t>,
                                take_as<int32_t>, take_as<uint32_t>, take_as<float>,   take_as<double>};
    return takers[static_cast<size_t>(type)](cursor_, format_ == Format::big_endian);
}

void File::read(const Element& element, const std::function<void(const Row&)>& use) {
    Row row;
    row.starts_.resize(element.properties.size() + 1);
    const Result<> result = guarded([&] {
        for (number_ = 0; number_ < element.count && !element.properties.empty(); ++number_) {
            words_ = Words({});  // Each begins a line.
            row.values_.clear();
            size_t* start = row.starts_.data();
            for (const Property& property : element.properties) {
                const size_t count = property.count_type ? as_count(take(*property.count_type), limits::elements) : 1;
                for (size_t i = 0; i < count; ++i) row.values_.push_back(take(property.type));
                *++start = row.values_.size();
            }
            use(row);
        }
    });
    if (!result) throw Failure(result.error().at(place_in(element)));
}

std::string File::place_in(const Element& element) const {
    return formatted("{}{} {}", format_ == Format::text ? formatted("line {}, ", lines_.number()) : "", element.name,
                     number_);
}

}  // namespace candela::ply
