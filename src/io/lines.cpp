#include "io/lines.h"

#include <algorithm>

#include <fast_float/fast_float.h>

#include "core/error.h"
#include "core/text.h"

namespace candela {
namespace {

bool is_blank(char c) { return static_cast<unsigned char>(c) <= ' '; }

}  // namespace

std::string_view Words::next() {
    const auto* start = std::ranges::find_if_not(rest_, is_blank);
    if (start == rest_.end() || *start == '#') return {};
    const auto* stop = std::find_if(start, rest_.end(), is_blank);
    rest_ = {stop, rest_.end()};
    return {start, stop};
}

std::optional<double> Words::number() {
    const auto* start = std::ranges::find_if_not(rest_, is_blank);
    if (start == rest_.end()) return std::nullopt;
    double value = 0;
    const auto ends_word = [&](const char* stop) { return stop != start && (stop == rest_.end() || is_blank(*stop)); };
    if (const char* stop = fast_float::from_chars(start, rest_.end(), value).ptr; ends_word(stop)) {
        rest_ = {stop, rest_.end()};
        return value;
    }

    Words ahead = *this;
    std::string_view word = ahead.next();
    // Old Windows programs write 1.#INF, 1.#QNAN and the like.
    const bool stray = word.contains("1.#I") || word.contains("1.#Q");
    word = stray ? "nan" : word.substr(0, word.find('#'));
    if (word.starts_with('+')) word.remove_prefix(1);
    if (word.empty()) return std::nullopt;
    // An exporter in a locale with a decimal comma writes 0,5.
    const fast_float::parse_options options(fast_float::chars_format::general,
                                            word.contains(',') && !word.ends_with(',') ? ',' : '.');
    if (fast_float::from_chars_advanced(word.begin(), word.end(), value, options).ptr != word.end())
        return std::nullopt;
    *this = ahead;
    return value;
}

double Words::needed_number() {
    if (const std::optional<double> value = number()) return *value;
    const std::string_view word = next().substr(0, 40);
    fail("expected a number, not {}", word.empty() ? "the end of the line" : formatted("'{}'", word));
}

std::string_view Words::rest() const { return trim(rest_); }

std::string_view Lines::take() {
    if (to_feed_ == 0) to_feed_ = std::min(rest_.find('\n'), rest_.size());
    std::string_view line = rest_.substr(0, to_feed_);
    line = line.substr(0, line.find('\r'));
    const size_t taken = std::min(line.size() + (rest_.substr(line.size()).starts_with("\r\n") ? 2 : 1), rest_.size());
    rest_.remove_prefix(taken);
    to_feed_ -= std::min(taken, to_feed_);
    ++number_;
    return line;
}

std::optional<Words> Lines::next() {
    if (rest_.empty()) return std::nullopt;
    const auto continues = [](std::string_view line) {
        while (!line.empty() && is_blank(line.back())) line.remove_suffix(1);
        return line.ends_with('\\') && !trim(line).starts_with('#');
    };
    std::string_view line = take();
    if (!continues(line)) return Words(line);
    joined_.clear();
    for (; continues(line); line = take()) {
        joined_ += line;
        joined_[joined_.rfind('\\')] = ' ';
    }
    return Words(joined_ += line);
}

std::string_view text_of(std::string_view file) {
    if (file.starts_with("\xFF\xFE") || file.starts_with("\xFE\xFF")) fail("the text is UTF-16; save it as UTF-8");
    return without_byte_order_mark(file);
}

}  // namespace candela
