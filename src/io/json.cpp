#include "io/json.h"

#include <set>

#include <nlohmann/json.hpp>

#include "core/limits.h"

namespace candela {
namespace {

// Python writes these words for numbers that JSON does not have. What takes their place is as long.
std::string without_stray_numbers(std::string_view text) {
    std::string mended(text);
    bool quoted = false;
    for (size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '"') quoted = !quoted;
        if (quoted && text[i] == '\\') ++i;
        if (quoted) continue;
        if (text.substr(i).starts_with("NaN")) mended.replace(i, 3, "0.0");
        if (text.substr(i).starts_with("Infinity")) mended.replace(i, 8, "3.000e38");
    }
    return mended;
}

// The quick parser doesn't know where it failed, so a slower one looks.
[[noreturn]] void refuse_json(std::string_view text, simdjson::error_code code) {
    using Slow = nlohmann::json;
    try {
        std::ignore = Slow::parse(text, [](int, Slow::parse_event_t, const Slow&) { return false; });
    } catch (const Slow::parse_error& error) {
        const std::string_view before = text.substr(0, error.byte - 1);
        std::string_view cause = error.what();
        cause = cause.substr(0, cause.find("; last read"));
        fail("line {}, column {}: broken JSON:{}", std::ranges::count(before, '\n') + 1,
             before.size() - before.rfind('\n'), cause.substr(cause.find(" - ") + 2));
    } catch (const Slow::out_of_range&) {
        fail("broken JSON: a number is too large");
    }
    fail("broken JSON: {}", simdjson::error_message(code));
}

}  // namespace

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

std::vector<std::pair<std::string_view, Json>> Json::members() const {
    std::vector<std::pair<std::string_view, Json>> all;
    if (!element_) return all;
    std::set<std::string_view> keys;
    for (const auto [key, member] : as<simdjson::dom::object>("an object")) {
        all.emplace_back(key, Json(member, path_.empty() ? std::string(key) : path_ + '.' + std::string(key)));
        if (!keys.insert(key).second) all.back().second.refuse("this is given twice");
    }
    return all;
}

Value Json::value() const {
    if (!element_ || element_->is_null()) return {};
    if (element_->is_bool()) return flag();
    if (element_->is_string()) return std::string(text());
    if (element_->is_array()) return numbers();
    return as<double>("a number, a list of numbers, text, true, false or null");
}

Json Json::at(std::string_view keys) const {
    // Most of what is asked for this way is absent, and then its path is not worth making.
    const std::string_view first = keys.substr(0, keys.find('/'));
    if (!element_ || as<simdjson::dom::object>("an object")[first].error() != simdjson::SUCCESS) return {};
    return first == keys ? (*this)[first] : (*this)[first].at(keys.substr(first.size() + 1));
}

std::vector<Json> Json::items() const {
    std::vector<Json> items;
    if (!element_) return items;
    for (const simdjson::dom::element item : as<simdjson::dom::array>("an array")) {
        items.emplace_back(item, path_ + '[' + std::to_string(items.size()) + ']');
    }
    return items;
}

size_t Json::member_count() const { return element_ ? as<simdjson::dom::object>("an object").size() : 0; }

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
    if (parser_.allocate(text.size(), limits::nesting) != simdjson::SUCCESS) fail("the JSON is too large");
    simdjson::dom::element element;
    simdjson::error_code error = parser_.parse(text.data(), text.size()).get(element);
    std::string mended;
    if (error != simdjson::SUCCESS) error = parser_.parse(mended = without_stray_numbers(text)).get(element);
    if (error == simdjson::DEPTH_ERROR) fail("the JSON is nested too deep: the limit is {}", limits::nesting);
    if (error != simdjson::SUCCESS) refuse_json(mended, error);
    if (!element.is_object()) fail("this JSON is not an object, as a glTF file or a scene is");
    root_ = Json(element, "");
}

}  // namespace candela
