#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace candela {

struct GpuInfo {
    std::string name;
    std::string driver;
    std::string api;
    std::uint64_t memory = 0;
    bool software = false;
    std::string lack;  // What it would need to be used, or else empty.
};

// The best first.
std::vector<GpuInfo> list_gpus();

}  // namespace candela
