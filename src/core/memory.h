#pragma once

#include <cstddef>
#include <string_view>

namespace candela {

// The most bytes that this process could have: the machine's, or less under a container's or a shell's limit.
// It does not depend on what other programs are using, so one command gives one picture.
std::size_t memory_size();

// Fails where `bytes` for `what` are more than that. Past it, the system would kill the process and say nothing.
void check_memory(double bytes, std::string_view what);

}  // namespace candela
