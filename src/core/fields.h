#pragma once

// A struct describes its fields once, in a describe() beside it. Setting a field from text, the range
// check, the command line's help and the reference page all come from that description.

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

#include "core/math.h"

namespace candela {

template <class T>
struct Tag {};

struct Range {
    // What the numbers are, where an editor has a better way to show that.
    enum class Of : uint8_t { numbers, radians, colour };

    double low = -std::numeric_limits<double>::max();
    double high = std::numeric_limits<double>::max();
    Of of = Of::numbers;
};

template <class Owner, class Value>
struct Field {
    std::string_view name;
    Value Owner::* member;
    Range range;
    std::string_view help;
};

template <class Owner, class Value>
constexpr Field<Owner, Value> field(std::string_view name, Value Owner::* member, Range range, std::string_view help) {
    return {name, member, range, help};
}

template <class Owner, class Value>
constexpr Field<Owner, Value> field(std::string_view name, Value Owner::* member, std::string_view help = {}) {
    return {name, member, {}, help};
}

// A struct's describe() gives a tuple of fields, and an enum's gives its names in order.
template <class T>
concept DescribedStruct = std::is_class_v<T> && requires { describe(Tag<T>{}); };

// These fail with a message that says what was expected.
std::vector<double> parse_in_range(std::string_view text, size_t count, bool whole, Range range);
size_t parse_choice(std::string_view text, std::span<const std::string_view> names);

// The place of a name among a file's `things`, which may also be given as a number. It fails with a list of them.
size_t find_named(std::string_view wanted, std::span<const std::string> names, std::string_view things);

std::string numbers_form(size_t count, bool whole, Range range);
std::string choice_form(std::span<const std::string_view> names);
std::string print_numbers(std::span<const double> numbers);

// How a type is read from text, written as text, and explained. Specialise it for a type with a syntax of its own.
template <class T>
struct TextForm;

template <class T>
    requires std::is_arithmetic_v<T>
struct TextForm<T> {
    static constexpr bool whole = std::is_integral_v<T>;
    static T parse(std::string_view text, Range range) {
        return static_cast<T>(parse_in_range(text, 1, whole, range)[0]);
    }
    static std::string print(T value) { return print_numbers(std::array{static_cast<double>(value)}); }
    static std::string form(Range range) { return numbers_form(1, whole, range); }
};

template <int n, class T>
struct TextForm<glm::vec<n, T>> {
    static constexpr bool whole = std::is_integral_v<T>;
    static glm::vec<n, T> parse(std::string_view text, Range range) {
        const std::vector<double> numbers = parse_in_range(text, n, whole, range);
        glm::vec<n, T> value{};
        for (int i = 0; i < n; ++i) value[i] = static_cast<T>(numbers[i]);
        return value;
    }
    static std::string print(const glm::vec<n, T>& value) {
        const glm::vec<n, double> numbers(value);
        return print_numbers({&numbers.x, n});
    }
    static std::string form(Range range) { return numbers_form(n, whole, range); }
};

template <class T>
    requires std::is_enum_v<T>
struct TextForm<T> {
    static constexpr auto names = describe(Tag<T>{});
    static T parse(std::string_view text, Range /*range*/) { return static_cast<T>(parse_choice(text, names)); }
    static std::string print(T value) { return std::string(names[static_cast<size_t>(value)]); }
    static std::string form(Range /*range*/) { return choice_form(names); }
};

template <>
struct TextForm<bool> {
    static constexpr std::array<std::string_view, 2> names{"on", "off"};
    static bool parse(std::string_view text, Range /*range*/) { return parse_choice(text, names) == 0; }
    static std::string print(bool value) { return value ? "on" : "off"; }
    static std::string form(Range /*range*/) { return choice_form(names); }
};

template <>
struct TextForm<std::string> {
    static std::string parse(std::string_view text, Range /*range*/) { return std::string(text); }
    static std::string print(const std::string& value) { return value; }
    static std::string form(Range /*range*/) { return "text"; }
};

// An empty optional is written "auto".
template <class T>
struct TextForm<std::optional<T>> {
    static std::optional<T> parse(std::string_view text, Range range) {
        return text == "auto" ? std::nullopt : std::optional(TextForm<T>::parse(text, range));
    }
    static std::string print(const std::optional<T>& value) { return value ? TextForm<T>::print(*value) : "auto"; }
    static std::string form(Range range) { return TextForm<T>::form(range) + ", or auto"; }
};

template <class T>
std::string to_text(const T& value) {
    return TextForm<T>::print(value);
}

// Calls visit(a's field, b's field) for two structs whose descriptions match, field by field.
template <class A, class B, class Visit>
void for_each_field_pair(A& a, const B& b, const Visit& visit) {
    const auto with_a = [&](const auto&... of_a) {
        std::apply([&](const auto&... of_b) { (visit(a.*of_a.member, b.*of_b.member), ...); }, describe(Tag<B>{}));
    };
    std::apply(with_a, describe(Tag<A>{}));
}

// The words that a type takes, where it takes nothing else. A type's TextForm lists them as `names`.
template <class T>
std::vector<std::string_view> choices_of(Tag<T> /*tag*/) {
    if constexpr (requires { TextForm<T>::names; }) return {TextForm<T>::names.begin(), TextForm<T>::names.end()};
    return {};
}

template <class T>
std::vector<std::string_view> choices_of(Tag<std::optional<T>> /*tag*/) {
    std::vector<std::string_view> choices = choices_of(Tag<T>{});
    if (!choices.empty()) choices.insert(choices.begin(), "auto");
    return choices;
}

// One field of one object, as text. It is valid as long as the object is.
struct BoundField {
    std::string key;  // Such as "path.filter".
    std::string_view help;
    std::string form;
    std::vector<std::string_view> choices;
    std::optional<Range> range;  // Where it is one fraction and nothing else.
    std::function<std::string()> get;
    std::function<void(std::string_view)> set;
};

template <DescribedStruct T>
void bind_fields(T& object, std::vector<BoundField>& bound, const std::string& prefix = {}) {
    const auto bind = [&]<class Value>(const Field<T, Value>& field) {
        Value& value = object.*field.member;
        const std::string key = prefix + std::string(field.name);
        if constexpr (DescribedStruct<Value>) {
            bind_fields(value, bound, key + ".");
        } else {
            bound.push_back({key, field.help, TextForm<Value>::form(field.range), choices_of(Tag<Value>{}),
                             std::is_same_v<Value, float> ? std::optional(field.range) : std::nullopt,
                             [&value] { return to_text(value); },
                             [&value, range = field.range](std::string_view text) {
                                 value = TextForm<Value>::parse(text, range);
                             }});
        }
    };
    std::apply([&](const auto&... fields) { (bind(fields), ...); }, describe(Tag<T>{}));
}

}  // namespace candela
