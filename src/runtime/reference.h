#pragma once

// The manual's reference pages, as Markdown.

#include <string>

namespace candela {

std::string component_reference();
std::string scripting_reference();

}  // namespace candela
