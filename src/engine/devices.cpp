#include "engine/devices.h"

#include <algorithm>

#include "core/parallel.h"
#include "core/profile.h"
#include "cpu/instructions.h"
#include "cpu/path/path_tracer.h"
#include "engine/denoiser.h"
#include "gpu/rasteriser.h"
#include "io/cache.h"

namespace candela {

size_t choose_gpu(const std::vector<GpuInfo>& gpus, const DeviceChoice& choice, Mode mode) {
    const std::string name = to_text(mode);
    if (choice.index && *choice.index >= gpus.size())
        fail("there is no gpu:{}; `candela doctor` lists the GPUs", *choice.index);
    if (choice.kind == DeviceChoice::Kind::cpu) fail("{} mode runs only on a GPU; --mode path runs on the CPU", name);
    if (gpus.empty()) fail("{} mode needs a GPU, and no Vulkan driver offers one; --mode path runs on the CPU", name);
    const size_t index = choice.index.value_or(0);
    const GpuInfo& gpu = gpus[index];
    const std::string& lack = gpu.lack.empty() && mode == Mode::forward ? gpu.forward_lack : gpu.lack;
    if (!lack.empty()) fail("{} can't run {} mode: it lacks {}", gpu.name, name, lack);
    if (gpu.software && choice.kind == DeviceChoice::Kind::automatic) {
        fail(
            "{} mode needs a GPU, and there is only a software driver; --device gpu uses that, and --mode path the CPU",
            name);
    }
    return index;
}

Store cache_store() { return {read_cached, write_cached}; }

std::unique_ptr<Renderer> make_renderer(const Settings& settings) {
    const Zone zone("open device");
    if (settings.mode == Mode::path) {
        if (settings.device.kind == DeviceChoice::Kind::gpu) fail("path mode runs only on the CPU; leave --device out");
        return make_cpu_path_tracer();
    }
    const auto choose = [&](const std::vector<GpuInfo>& gpus) {
        return choose_gpu(gpus, settings.device, settings.mode);
    };
    return make_gpu_rasteriser(open_gpu(choose), settings.mode == Mode::forward, cache_store());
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

    text += "Modes\n  path     on cpu\n";
    for (const Mode mode : {Mode::raster, Mode::forward}) {
        const Result<size_t> chosen = guarded([&] { return choose_gpu(gpus, {}, mode); });
        text += std::format("  {:<8} {}\n", to_text(mode),
                            chosen ? std::format("on gpu:{}", *chosen) : chosen.error().message);
    }
    return text +
           std::format("Denoiser\n  {}\n", no_denoiser.empty() ? "Open Image Denoise, on cpu" : "none: " + no_denoiser);
}

}  // namespace candela
