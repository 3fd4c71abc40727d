#include "core/fields.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"

namespace candela {

std::vector<double> parse_in_range(std::string_view text, size_t count, bool whole, Range range) {
    std::vector<double> numbers = parse_numbers(text);
    const auto fits = [&](double n) { return n >= range.low && n <= range.high && (!whole || n == std::floor(n)); };
    if (numbers.size() != count || !std::ranges::all_of(numbers, fits)) {
        fail_usage("expected {}, not '{}'", numbers_form(count, whole, range), text);
    }
    return numbers;
}

size_t parse_choice(std::string_view text, std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, lower_case(trim(text)));
    if (found == names.end()) fail_usage("expected {}, not '{}'", choice_form(names), text);
    return static_cast<size_t>(found - names.begin());
}

size_t find_named(std::string_view wanted, std::span<const std::string> names, std::string_view things) {
    if (const auto found = std::ranges::find(names, wanted); found != names.end()) return found - names.begin();
    std::vector<std::string> known;
    for (size_t i = 0; i < names.size(); ++i) {
        if (wanted == std::to_string(i)) return i;
        known.push_back(formatted("{} '{}'", i, names[i]));
    }
    fail_usage("there is no {} '{}'; the file has {}", things, wanted, known.empty() ? "none" : join(known));
}

std::string numbers_form(size_t count, bool whole, Range range) {
    const std::string_view kind = whole ? "whole number" : "number";
    std::string form = count == 1 ? formatted("a {}", kind) : formatted("{} {}s between commas", count, kind);
    if (std::isinf(range.high)) form += formatted(" from {:.10g} up", range.low);
    if (range.high < Range{}.high) form += formatted(" from {:.10g} to {:.10g}", range.low, range.high);
    return form;
}

std::string choice_form(std::span<const std::string_view> names) {
    const std::vector<std::string> most(names.begin(), names.end() - 1);
    return formatted("{}{}{}", join(most), most.empty() ? "" : " or ", names.back());
}

std::string print_numbers(std::span<const double> numbers) {
    std::vector<std::string> parts;
    for (const double number : numbers) {
        const auto single = static_cast<float>(number);
        parts.push_back(single == number && number != std::floor(number) ? formatted("{}", single)
                                                                         : formatted("{:.15g}", number));
    }
    return join(parts, ",");
}

}  // namespace candela
