#include "engine/devices.h"

#include <algorithm>

#include "core/parallel.h"
#include "core/profile.h"
#include "cpu/instructions.h"
#include "cpu/path/path_tracer.h"
#include "engine/denoiser.h"
#include "gpu/rasteriser.h"

namespace candela {
namespace {

// The list has the best GPUs first.
size_t choose_gpu(const std::vector<GpuInfo>& gpus, const DeviceChoice& choice) {
    if (choice.index && *choice.index >= gpus.size())
        fail("there is no gpu:{}; `candela doctor` lists the GPUs", *choice.index);
    if (gpus.empty()) fail("raster mode needs a GPU, and no Vulkan driver offers one; --mode path runs on the CPU");
    const size_t index = choice.index.value_or(0);
    const GpuInfo& gpu = gpus[index];
    if (!gpu.lack.empty()) fail("{} can't run raster mode: it lacks {}", gpu.name, gpu.lack);
    if (gpu.software && choice.kind == DeviceChoice::Kind::automatic) {
        fail(
            "raster mode needs a GPU, and there is only a software driver; --device gpu uses that, and --mode path the "
            "CPU");
    }
    return index;
}

}  // namespace

std::unique_ptr<Renderer> make_renderer(const Settings& settings) {
    const Zone zone("open device");
    if (settings.mode == Mode::path) {
        if (settings.device.kind == DeviceChoice::Kind::gpu) fail("path mode runs only on the CPU; leave --device out");
        return make_cpu_path_tracer();
    }
    if (settings.device.kind == DeviceChoice::Kind::cpu)
        fail("raster mode runs only on a GPU; --mode path runs on the CPU");
    return make_gpu_rasteriser([&](const std::vector<GpuInfo>& gpus) { return choose_gpu(gpus, settings.device); });
}

std::string describe_machine() {
    const std::string no_denoiser = Denoiser::lack();
    std::string text =
        std::format("Devices\n  cpu      {} threads, {}\n", thread_count(), to_text(widest_instructions()));
    const Result<std::vector<GpuInfo>> found = guarded(list_gpus);
    const std::vector<GpuInfo> gpus = found.value_or(std::vector<GpuInfo>{});
    for (size_t i = 0; i < gpus.size(); ++i) {
        const GpuInfo& gpu = gpus[i];
        text += std::format("  gpu:{:<4} {}, {}, Vulkan {}, {:.1f} GiB{}{}\n", i, gpu.name, gpu.driver, gpu.api,
                            static_cast<double>(gpu.memory) / (1 << 30), gpu.software ? ", software" : "",
                            gpu.lack.empty() ? "" : "; lacks " + gpu.lack);
    }
    if (!found) text += std::format("  gpu      none: {}\n", found.error().message);

    const Result<size_t> raster = guarded([&] { return choose_gpu(gpus, {}); });
    text += "Modes\n  path     on cpu\n";
    text += std::format("  raster   {}\n", raster ? std::format("on gpu:{}", *raster) : raster.error().message);
    return text +
           std::format("Denoiser\n  {}\n", no_denoiser.empty() ? "Open Image Denoise, on cpu" : "none: " + no_denoiser);
}

}  // namespace candela
