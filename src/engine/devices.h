#pragma once

#include <memory>
#include <string>

#include "gpu/gpu_info.h"
#include "render/renderer.h"

namespace candela {

// The index of the GPU that is to run a mode, in a list that has the best first.
size_t choose_gpu(const std::vector<GpuInfo>& gpus, const DeviceChoice& choice, Mode mode);

// Candela's cache folder.
Store cache_store();

// Gives a warning if the CPU is to take over after this failure, and else throws it.
std::string fall_back_or_fail(const Error& failure, const Settings& settings);

constexpr bool runs_on_cpu(Mode mode) { return mode == Mode::path || mode == Mode::raster; }
std::unique_ptr<Renderer> make_cpu_renderer(Mode mode);

// A renderer for the settings' mode, on their device. It fails with the reason where there is none.
std::unique_ptr<Renderer> make_renderer(const Settings& settings);

// For each mode that can't run on that device, the reason.
std::map<Mode, std::string> lacking_modes(const DeviceChoice& choice);

// The devices and drivers here, and which modes run on them or why not, for a person to read.
std::string describe_machine();

}  // namespace candela
