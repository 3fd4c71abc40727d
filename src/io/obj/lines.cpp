#include "io/obj/lines.h"

#include <algorithm>

#include <fast_float/fast_float.h>

#include "core/error.h"
#include "core/text.h"

namespace candela::obj {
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
    Words ahead = *this;
    std::string_view word = ahead.next();
    word = word.substr(0, word.find('#'));
    if (word.starts_with('+')) word.remove_prefix(1);
    if (word.empty()) return std::nullopt;
    double value = 0;
    // An exporter in a locale with a decimal comma writes 0,5.
    const fast_float::parse_options options(fast_float::chars_format::general,
                                            word.contains(',') && !word.ends_with(',') ? ',' : '.');
    if (fast_float::from_chars_advanced(word.begin(), word.end(), value, options).ptr != word.end())
        return std::nullopt;
    *this = ahead;
    return value;
}

std::string_view Words::rest() const { return trim(rest_); }

std::string_view Lines::take() {
    const auto* stop = std::ranges::find_if(rest_, [](char c) { return c == '\n' || c == '\r'; });
    const std::string_view line(rest_.begin(), stop);
    rest_.remove_prefix(line.size());
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<size_t>(rest_.size(), 1));
    ++number_;
    return line;
}

std::optional<Words> Lines::next() {
    if (rest_.empty()) return std::nullopt;
    const auto continues = [](std::string_view line) { return line.ends_with('\\') && !line.starts_with('#'); };
    std::string_view line = trim(take());
    if (!continues(line)) return Words(line);
    joined_.clear();
    for (; continues(line); line = trim(take())) (joined_ += line).back() = ' ';
    return Words(joined_ += line);
}

std::string_view text_of(std::string_view file) {
    if (file.starts_with("\xFF\xFE") || file.starts_with("\xFE\xFF")) fail("the text is UTF-16; save it as UTF-8");
    return without_byte_order_mark(file);
}

}  // namespace candela::obj
