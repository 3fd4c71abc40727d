#pragma once

// A field's value, as scene files, edits and scripts all have it.

#include <map>
#include <variant>

#include "core/error.h"
#include "core/fields.h"

namespace candela {

using Numbers = std::vector<double>;

// Nothing stands for `auto`.
using Value = std::variant<std::monostate, bool, double, std::string, Numbers>;

// By their names.
using Fields = std::map<std::string, Value, std::less<>>;

// As JSON.
std::string value_text(const Value& value);

// The shortest decimal that is this float.
double shortest(float number);

std::string list_form(size_t count, Range range);
[[noreturn]] void refuse_value(const Value& given, const std::string& expected);
Numbers numbers_in(const Value& value, size_t count, bool whole, Range range);

// How a type becomes a Value and back, and how that is explained. from() fails with what it expected.
template <class T>
struct ValueForm;

template <class T>
    requires std::is_arithmetic_v<T>
struct ValueForm<T> {
    static constexpr bool whole = std::is_integral_v<T>;
    static double to(T value) { return std::is_same_v<T, float> ? shortest(value) : static_cast<double>(value); }
    static T from(const Value& value, Range range) { return static_cast<T>(numbers_in(value, 1, whole, range)[0]); }
    static std::string form(Range range) { return numbers_form(1, whole, range); }
};

template <int n, class T>
struct ValueForm<glm::vec<n, T>> {
    static Numbers to(const glm::vec<n, T>& value) {
        Numbers numbers(n);
        for (int i = 0; i < n; ++i) numbers[i] = ValueForm<T>::to(value[i]);
        return numbers;
    }
    static glm::vec<n, T> from(const Value& value, Range range) {
        const Numbers numbers = numbers_in(value, n, false, range);
        glm::vec<n, T> result{};
        for (int i = 0; i < n; ++i) result[i] = static_cast<T>(numbers[i]);
        return result;
    }
    static std::string form(Range range) { return list_form(n, range); }
};

template <>
struct ValueForm<dquat> {
    static Numbers to(const dquat& value) { return {value.x, value.y, value.z, value.w}; }
    static dquat from(const Value& value, Range range);
    static std::string form(Range /*range*/) { return "a quaternion X, Y, Z, W"; }
};

template <>
struct ValueForm<bool> {
    static bool to(bool value) { return value; }
    static bool from(const Value& value, Range range);
    static std::string form(Range /*range*/) { return "true or false"; }
};

template <>
struct ValueForm<std::string> {
    static std::string to(const std::string& value) { return value; }
    static std::string from(const Value& value, Range range);
    static std::string form(Range /*range*/) { return "text"; }
};

template <class T>
    requires std::is_enum_v<T>
struct ValueForm<T> : TextForm<T> {
    static std::string to(T value) { return to_text(value); }
    static T from(const Value& value, Range range) {
        if (!std::holds_alternative<std::string>(value)) refuse_value(value, TextForm<T>::form(range));
        return TextForm<T>::parse(std::get<std::string>(value), range);
    }
};

template <class T>
struct ValueForm<std::optional<T>> {
    static Value to(const std::optional<T>& value) { return value ? Value(ValueForm<T>::to(*value)) : Value(); }
    static std::optional<T> from(const Value& value, Range range) {
        if (value == Value()) return std::nullopt;
        return ValueForm<T>::from(value, range);
    }
    static std::string form(Range range) { return ValueForm<T>::form(range) + ", or null"; }
};

// One of a scene's assets, by its id. Empty for none.
struct AssetId {
    std::string id;

    bool operator==(const AssetId&) const = default;
};

template <>
struct ValueForm<AssetId> {
    static std::string to(const AssetId& value) { return value.id; }
    static AssetId from(const Value& value, Range range) { return {ValueForm<std::string>::from(value, range)}; }
    static std::string form(Range /*range*/) { return "an asset"; }
};

// One field of some struct, which is known by its address.
struct FieldAccess {
    std::string_view name;
    std::string_view help;
    std::string form;
    bool is_asset;
    Value initial;
    std::function<Value(const void*)> get;
    std::function<void(void*, const Value&)> set;

    Range range;
    std::vector<std::string_view> choices;
    bool is_whole = false;
    bool is_rotation = false;
};

// A field that is a described struct gives its own fields, under their own names.
template <class T, class... Described>
std::vector<FieldAccess> access_to(const std::tuple<Described...>& fields) {
    std::vector<FieldAccess> all;
    const auto add = [&]<class Member>(const Field<T, Member>& field) {
        const auto read = [member = field.member](const void* object) {
            return &(static_cast<const T*>(object)->*member);
        };
        const auto write = [member = field.member](void* object) { return &(static_cast<T*>(object)->*member); };
        if constexpr (DescribedStruct<Member>) {
            for (FieldAccess& inner : access_to<Member>(describe(Tag<Member>{}))) {
                inner.get = [read, get = inner.get](const void* object) { return get(read(object)); };
                inner.set = [write, set = inner.set](void* object, const Value& value) { set(write(object), value); };
                all.push_back(std::move(inner));
            }
        } else {
            using Form = ValueForm<Member>;
            all.push_back({field.name,
                           field.help,
                           Form::form(field.range),
                           std::is_same_v<Member, AssetId>,
                           {},
                           [read](const void* object) { return Value(Form::to(*read(object))); },
                           [write, range = field.range](void* object, const Value& value) {
                               *write(object) = Form::from(value, range);
                           },
                           field.range,
                           choices_of(Tag<Member>{}),
                           std::is_integral_v<Member>,
                           std::is_same_v<Member, dquat>});
        }
    };
    std::apply([&](const auto&... each) { (add(each), ...); }, fields);
    const T initial{};
    for (FieldAccess& field : all) field.initial = field.get(&initial);
    return all;
}

// It fails with a list of them where there is none of that name.
const FieldAccess& find_field(std::span<const FieldAccess> fields, std::string_view name);

// Those that differ from their initial values.
Fields read_fields(std::span<const FieldAccess> fields, const void* object);

// A message about a value begins with its field's name.
void write_fields(std::span<const FieldAccess> fields, void* object, const Fields& values);

}  // namespace candela
