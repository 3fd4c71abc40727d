#pragma once

// What those outside gpu/ need to know of it, with none of Vulkan's types.

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace candela {

struct GpuInfo {
    std::string name;
    std::string driver;
    std::string api;
    std::uint64_t memory = 0;
    bool software = false;
    std::uint32_t sample_counts = 0;  // The sum of those that forward mode can have.
    std::string lack;                 // What it would need to be used, or else empty.
    std::string forward_lack;         // What more it would need for forward mode.
    std::string ray_lack;             // And for the modes that cast rays.
};

// The best first.
std::vector<GpuInfo> list_gpus();

// It is given what list_gpus() would give, and names one by its index.
using GpuChooser = std::function<std::size_t(const std::vector<GpuInfo>&)>;

// The manifest of the software driver that came with Candela, for a loader that finds no other. It may be empty.
std::string software_driver_manifest();

// Keeps bytes from one run to the next. `read` gives none for a name that it lacks.
struct Store {
    std::function<std::string(const std::string& name)> read;
    std::function<void(const std::string& name, std::string_view content)> write;
};

// SPIR-V, by the name of the shader's file.
using ShaderCode = std::map<std::string, std::vector<std::uint32_t>, std::less<>>;

}  // namespace candela
