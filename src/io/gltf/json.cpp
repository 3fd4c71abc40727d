#include "io/gltf/json.h"

#include <ranges>

#include "core/limits.h"

namespace candela::gltf {

template <class T>
T Json::as(std::string_view expected) const {
    if (!element_) refuse("this is required, and missing");
    T value{};
    if (element_->get(value) != simdjson::SUCCESS) refuse("expected {}", expected);
    return value;
}

Json Json::operator[](std::string_view key) const {
    std::string path = path_.empty() ? std::string(key) : path_ + '.' + std::string(key);
    simdjson::dom::element member;
    const bool found = element_ && as<simdjson::dom::object>("an object")[key].get(member) == simdjson::SUCCESS;
    return {found && !member.is_null() ? std::optional(member) : std::nullopt, std::move(path)};
}

Json Json::at(std::string_view keys) const {
    Json value = *this;
    for (const auto key : std::views::split(keys, '/')) value = value[std::string_view(key)];
    return value;
}

std::vector<Json> Json::items() const {
    std::vector<Json> items;
    if (!element_) return items;
    for (const simdjson::dom::element item : as<simdjson::dom::array>("an array")) {
        items.emplace_back(item, path_ + '[' + std::to_string(items.size()) + ']');
    }
    return items;
}

bool Json::flag(bool absent) const { return element_ ? as<bool>("true or false") : absent; }

double Json::number(std::optional<double> absent) const {
    return !element_ && absent ? *absent : as<double>("a number");
}

size_t Json::whole(std::optional<size_t> absent) const {
    if (!element_ && absent) return *absent;
    const double value = number();
    // The bound keeps sums and small multiples of these numbers from overflowing.
    if (value < 0 || value > 0x1p48 || value != std::floor(value))
        refuse("expected a count or an index, not {}", value);
    return static_cast<size_t>(value);
}

std::string_view Json::text(std::string_view absent) const {
    return element_ ? as<std::string_view>("a string") : absent;
}

size_t Json::index(size_t count, std::string_view things) const {
    const size_t value = whole();
    if (value >= count) refuse("refers to number {} of the {}, but there are {}", value, things, count);
    return value;
}

std::vector<double> Json::numbers(size_t count) const {
    std::vector<double> values;
    if (!element_) return values;
    if (element_->is_number()) {
        values.push_back(number());
    } else {
        for (const simdjson::dom::element item : as<simdjson::dom::array>("numbers")) {
            if (item.get(values.emplace_back()) != simdjson::SUCCESS) refuse("expected numbers");
        }
    }
    if (count != 0 && values.size() != count) refuse("expected {} numbers, not {}", count, values.size());
    return values;
}

JsonDocument::JsonDocument(std::string_view text) {
    if (parser_.allocate(text.size(), limits::json_depth) != simdjson::SUCCESS) fail("the JSON is too large");
    simdjson::dom::element element;
    const simdjson::error_code error = parser_.parse(text.data(), text.size()).get(element);
    if (error == simdjson::DEPTH_ERROR) fail("the JSON is nested too deep: the limit is {}", limits::json_depth);
    if (error != simdjson::SUCCESS) fail("broken JSON: {}", simdjson::error_message(error));
    if (!element.is_object()) fail("this JSON is not a glTF file");
    root_ = Json(element, "");
}

}  // namespace candela::gltf
