#pragma once

#include <format>
#include <string>

namespace candela {

std::string formatted_from(std::string_view format, std::format_args values);

// std::format, whose code is then compiled once. That saves seconds in each file.
template <class... Values>
std::string formatted(std::format_string<Values...> format, Values&&... values) {
    return formatted_from(format.get(), std::make_format_args(values...));
}

}  // namespace candela
