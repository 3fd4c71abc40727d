#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <simdjson.h>

#include "scene/value.h"

namespace candela {

// A JSON value that may be absent and knows its path, so that each complaint can say where.
// A member that is absent or null gives the default. One of the wrong type is a failure.
class Json {
public:
    Json() = default;
    Json(std::optional<simdjson::dom::element> element, std::string path) : element_(element), path_(std::move(path)) {}

    explicit operator bool() const { return element_.has_value(); }
    [[nodiscard]] const std::string& path() const { return path_; }

    Json operator[](std::string_view key) const;
    [[nodiscard]] Json extension(std::string_view name) const { return (*this)["extensions"][name]; }

    // Follows keys between slashes, to a value that is optional.
    [[nodiscard]] Json at(std::string_view keys) const;
    [[nodiscard]] std::vector<Json> items() const;
    [[nodiscard]] size_t member_count() const;
    // In the file's order, with those that are null. It fails where a key comes twice.
    [[nodiscard]] std::vector<std::pair<std::string_view, Json>> members() const;
    // Anything but an object, or an array of other things than numbers.
    [[nodiscard]] Value value() const;
    // As JSON text. Empty if absent.
    [[nodiscard]] std::string printed() const { return element_ ? simdjson::minify(*element_) : ""; }

    [[nodiscard]] bool flag(bool absent = false) const;
    [[nodiscard]] double number(std::optional<double> absent = std::nullopt) const;
    [[nodiscard]] size_t whole(std::optional<size_t> absent = std::nullopt) const;
    [[nodiscard]] std::string_view text(std::string_view absent = {}) const;

    // An index into a list of `count` things.
    [[nodiscard]] size_t index(size_t count, std::string_view things) const;

    // A number or an array of them. Empty if absent. Unless `count` is 0, there must be that many.
    [[nodiscard]] std::vector<double> numbers(size_t count = 0) const;

    template <class... Args>
    [[noreturn]] void refuse(std::format_string<Args...> format, Args&&... args) const {
        fail("{}: {}", path_, formatted(format, std::forward<Args>(args)...));
    }

private:
    template <class T>
    T as(std::string_view expected) const;

    std::optional<simdjson::dom::element> element_;
    std::string path_;
};

// Owns what the values of one JSON text point into.
class JsonDocument {
public:
    explicit JsonDocument(std::string_view text);
    JsonDocument(const JsonDocument&) = delete;
    JsonDocument& operator=(const JsonDocument&) = delete;
    ~JsonDocument() = default;

    [[nodiscard]] const Json& root() const { return root_; }

private:
    simdjson::dom::parser parser_;
    Json root_;
};

}  // namespace candela
