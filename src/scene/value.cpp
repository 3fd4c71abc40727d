#include "scene/value.h"

#include <charconv>

#include <nlohmann/json.hpp>

#include "core/text.h"

namespace candela {
namespace {

std::string number_text(double number) {
    // Readers of JSON take a number with no point or exponent for an integer, which has neither -0 nor much range.
    if (number == 0) return std::signbit(number) ? "-0.0" : "0";
    if (std::abs(number) >= 1e15) return formatted("{:.16e}", number);
    return number == std::floor(number) ? formatted("{:.0f}", number) : formatted("{}", number);
}

}  // namespace

std::string value_text(const Value& value) {
    if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
    if (const auto* number = std::get_if<double>(&value)) return number_text(*number);
    if (const auto* text = std::get_if<std::string>(&value))
        return nlohmann::json(*text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    const auto* numbers = std::get_if<Numbers>(&value);
    if (numbers == nullptr) return "null";
    return "[" + join(std::vector(std::from_range, *numbers | std::views::transform(number_text))) + "]";
}

double shortest(float number) {
    std::array<char, 32> text{};
    double decimal = number;
    std::from_chars(text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr, decimal);
    return static_cast<float>(decimal) == number ? decimal : number;
}

std::string list_form(size_t count, Range range) {
    return formatted("{} numbers{}", count, numbers_form(1, false, range).substr(std::string_view("a number").size()));
}

void refuse_value(const Value& given, const std::string& expected) {
    fail("expected {}, not {}", expected, value_text(given).substr(0, 80));
}

Numbers numbers_in(const Value& value, size_t count, bool whole, Range range) {
    Numbers numbers;
    if (const auto* one = std::get_if<double>(&value)) numbers.assign(count, *one);
    if (const auto* several = std::get_if<Numbers>(&value); several != nullptr && count > 1) numbers = *several;
    const auto fits = [&](double n) { return n >= range.low && n <= range.high && (!whole || n == std::floor(n)); };
    if (numbers.size() != count || !std::ranges::all_of(numbers, fits))
        refuse_value(value, count == 1 ? numbers_form(1, whole, range) : list_form(count, range));
    return numbers;
}

dquat ValueForm<dquat>::from(const Value& value, Range range) {
    const auto* n = std::get_if<Numbers>(&value);
    if (n == nullptr || n->size() != 4) refuse_value(value, form(range));
    const dquat turn((*n)[3], (*n)[0], (*n)[1], (*n)[2]);
    if (const double size = glm::length(turn); !std::isfinite(size) || size < 1e-9) refuse_value(value, form(range));
    return turn;
}

bool ValueForm<bool>::from(const Value& value, Range range) {
    if (!std::holds_alternative<bool>(value)) refuse_value(value, form(range));
    return std::get<bool>(value);
}

std::string ValueForm<std::string>::from(const Value& value, Range range) {
    if (!std::holds_alternative<std::string>(value)) refuse_value(value, form(range));
    return std::get<std::string>(value);
}

const FieldAccess& find_field(std::span<const FieldAccess> fields, std::string_view name) {
    const auto found = std::ranges::find(fields, name, &FieldAccess::name);
    if (found != fields.end()) return *found;
    fail("there is no field '{}'; it has {}", name,
         join(std::vector<std::string>(std::from_range, fields | std::views::transform([](const FieldAccess& field) {
                                                            return std::string(field.name);
                                                        }))));
}

Fields read_fields(std::span<const FieldAccess> fields, const void* object) {
    Fields values;
    for (const FieldAccess& field : fields) {
        if (Value value = field.get(object); value != field.initial) values.emplace(field.name, std::move(value));
    }
    return values;
}

void write_fields(std::span<const FieldAccess> fields, void* object, const Fields& values) {
    for (const auto& entry : values) {
        const FieldAccess& field = find_field(fields, entry.first);
        value_or_fail(guarded([&] { field.set(object, entry.second); }, entry.first));
    }
}

}  // namespace candela
