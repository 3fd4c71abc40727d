#include "core/text.h"

#include <charconv>
#include <cmath>
#include <ranges>

#include <utf8proc.h>

#include "core/formatted.h"

namespace candela {

std::string lower_case(std::string_view text) {
    std::string result(text);
    for (char& c : result) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return result;
}

std::string folded(std::string_view text) {
    utf8proc_uint8_t* start = nullptr;
    const utf8proc_ssize_t length =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &start,
                     static_cast<utf8proc_option_t>(UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE));
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(start, std::free);
    return length < 0 ? lower_case(text) : std::string(start, start + length);
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string_view unquoted(std::string_view text) {
    return text.size() > 2 && text.starts_with('"') && text.ends_with('"') ? text.substr(1, text.size() - 2) : text;
}

std::string_view without_byte_order_mark(std::string_view text) {
    return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

std::string join(std::span<const std::string> items, std::string_view separator) {
    return items | std::views::join_with(separator) | std::ranges::to<std::string>();
}

std::string printable(std::string_view text) {
    std::string result;
    for (const char c : text) {
        if (static_cast<unsigned char>(c) < 0x20 || c == 0x7f) {
            result += formatted("\\x{:02x}", static_cast<int>(c));
        } else {
            result += c;
        }
    }
    return result;
}

std::optional<double> parse_number(std::string_view text) {
    text = trim(text);
    if (text.starts_with('+')) text.remove_prefix(1);
    double value = 0;
    const char* end = std::to_address(text.end());
    const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, value);
    if (error != std::errc{} || stop != end || !std::isfinite(value)) return std::nullopt;
    return value;
}

std::vector<double> parse_numbers(std::string_view text) {
    std::vector<double> numbers;
    for (const auto part : std::views::split(text, ',')) {
        const std::optional<double> number = parse_number(std::string_view(part));
        if (!number) return {};
        numbers.push_back(*number);
    }
    return numbers;
}

}  // namespace candela
