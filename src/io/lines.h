#pragma once

// The text of OBJ, MTL, STL and PLY files.

#include <optional>
#include <string>
#include <string_view>

#include "core/math.h"

namespace candela {

// The words of one line.
class Words {
public:
    explicit Words(std::string_view line) : rest_(line) {}

    // Empty at the end of the line, or at a comment.
    std::string_view next();

    // Takes the next word only if it is a number.
    std::optional<double> number();

    // These fail with what they found instead.
    double needed_number();
    dvec3 needed_triple() { return {needed_number(), needed_number(), needed_number()}; }

    // All that is left, as one name.
    [[nodiscard]] std::string_view rest() const;

private:
    std::string_view rest_;
};

// Whether a word is `keyword`, which is in lower case, in any case.
inline bool is_word(std::string_view word, std::string_view keyword) {
    return std::ranges::equal(word, keyword, [](char a, char b) { return (a >= 'A' && a <= 'Z' ? a | 32 : a) == b; });
}

// Lines with any ending, joined where one ends in a backslash.
class Lines {
public:
    explicit Lines(std::string_view text) : rest_(text) {}

    // The words are valid until the next call.
    std::optional<Words> next();

    // Of the last line taken, from 1.
    [[nodiscard]] size_t number() const { return number_; }
    [[nodiscard]] std::string_view rest() const { return rest_; }

private:
    std::string_view take();

    std::string_view rest_;
    size_t to_feed_ = 0;  // The distance to the next line feed, where it is known.
    std::string joined_;
    size_t number_ = 0;
};

// A file's text, without its byte order mark. It fails where the file is not text that these formats use.
std::string_view text_of(std::string_view file);

}  // namespace candela
