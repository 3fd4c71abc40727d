#pragma once

#include <cstddef>

namespace candela {

constexpr std::size_t scene_format = 1;

}  // namespace candela
