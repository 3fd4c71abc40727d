#pragma once

// Results that are slow to make, kept in $XDG_CACHE_HOME/candela or ~/.cache/candela. An entry that is missing, cut
// short or damaged reads as empty, and one that can't be written is made again next time.

#include <string>
#include <string_view>

namespace candela {

std::string read_cached(const std::string& name);

// It drops the entries that were used longest ago, to keep the cache within 512 MiB.
void write_cached(const std::string& name, std::string_view content);

}  // namespace candela
