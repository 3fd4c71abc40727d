#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace candela {

std::string lower_case(std::string_view text);
// The same for texts that differ only in letter case, or in how their accents are composed.
std::string folded(std::string_view text);
std::string_view trim(std::string_view text);
std::string_view unquoted(std::string_view text);
std::string_view without_byte_order_mark(std::string_view text);
std::string join(std::span<const std::string> items, std::string_view separator = ", ");

// Spells out control characters, so that a name from a file can't drive a terminal.
std::string printable(std::string_view text);

// One finite number that fills `text`, in any locale.
std::optional<double> parse_number(std::string_view text);

// Finite numbers between commas. Empty if any is not one.
std::vector<double> parse_numbers(std::string_view text);

}  // namespace candela
