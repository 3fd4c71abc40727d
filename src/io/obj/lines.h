#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace candela::obj {

// The words of one statement.
class Words {
public:
    explicit Words(std::string_view line) : rest_(line) {}

    // Empty at the end of the line, or at a comment.
    std::string_view next();

    // Takes the next word only if it is a number.
    std::optional<double> number();

    // All that is left, as one name.
    [[nodiscard]] std::string_view rest() const;

private:
    std::string_view rest_;
};

// The statements of an OBJ or MTL text: lines with any ending, joined where one ends in a backslash.
class Lines {
public:
    explicit Lines(std::string_view text) : rest_(text) {}

    // The words are valid until the next call.
    std::optional<Words> next();

    // Of the last line taken, from 1.
    [[nodiscard]] size_t number() const { return number_; }

private:
    std::string_view take();

    std::string_view rest_;
    std::string joined_;
    size_t number_ = 0;
};

// A file's text, without its byte order mark. It fails where the file is not text that these formats use.
std::string_view text_of(std::string_view file);

}  // namespace candela::obj
