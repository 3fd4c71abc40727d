#pragma once

#include <functional>
#include <string>

namespace candela {

// Runs `work` in a copy of this process, and gives what it returned. It fails if the work does, crashes, or takes more
// than `seconds` or `bytes`. The work must use no thread but its own.
std::string run_isolated(const std::function<std::string()>& work, unsigned seconds, std::size_t bytes);

}  // namespace candela
