#pragma once

#include <span>

namespace candela::cli {

// Runs a command line, and gives its exit status.
int run(std::span<const char* const> words);

}  // namespace candela::cli
