#include "engine/devices.h"

#include <algorithm>

#include "core/parallel.h"
#include "core/profile.h"
#include "cpu/instructions.h"
#include "cpu/path/path_tracer.h"
#include "cpu/raster/rasteriser.h"
#include "engine/denoiser.h"
#include "gpu/gpu_renderer.h"
#include "io/cache.h"

namespace candela {

size_t choose_gpu(const std::vector<GpuInfo>& gpus, const DeviceChoice& choice, Mode mode) {
    const std::string name = to_text(mode);
    if (choice.index && *choice.index >= gpus.size())
        fail("there is no gpu:{}; `candela doctor` lists the GPUs", *choice.index);
    const char* instead =
        runs_on_cpu(mode) ? "--device cpu needs none" : "--mode raster and --mode path run on the CPU";
    if (choice.kind == DeviceChoice::Kind::cpu) fail("{} mode runs only on a GPU; {}", name, instead);
    if (gpus.empty()) fail("{} mode has no GPU, since no Vulkan driver offers one; {}", name, instead);
    const auto lack_of = [&](const GpuInfo& gpu) {
        if (!gpu.lack.empty() || mode == Mode::raster) return gpu.lack;
        return casts_rays(mode) ? gpu.ray_lack : gpu.forward_lack;
    };
    const auto able = std::ranges::find(gpus, "", lack_of);
    const size_t index = choice.index.value_or(able != gpus.end() ? able - gpus.begin() : 0);
    const GpuInfo& gpu = gpus[index];
    const std::string lack = lack_of(gpu);
    if (!lack.empty()) fail("{} can't run {} mode: it lacks {}", gpu.name, name, lack);
    if (gpu.software && choice.kind == DeviceChoice::Kind::automatic) {
        fail(
            "{} mode needs a GPU, and there is only a software driver; --device gpu uses that, and --mode raster the "
            "CPU",
            name);
    }
    return index;
}

Store cache_store() { return {read_cached, write_cached}; }

std::string fall_back_or_fail(const Error& failure, const Settings& settings) {
    if (failure.kind != Error::Kind::full) throw Failure(failure);
    if (runs_on_cpu(settings.mode) && settings.device.kind == DeviceChoice::Kind::automatic)
        return failure.message + ", so the CPU draws it";
    throw Failure({formatted("{}; {}--device cpu uses the computer's own memory", failure.message,
                             runs_on_cpu(settings.mode) ? "" : "--mode raster "),
                   failure.kind});
}

std::unique_ptr<Renderer> make_cpu_renderer(Mode mode) {
    return mode == Mode::path ? make_cpu_path_tracer() : make_cpu_rasteriser();
}

std::unique_ptr<Renderer> make_renderer(const Settings& settings) {
    using enum DeviceChoice::Kind;
    const Zone zone("open device");
    const Mode mode = settings.mode;
    const bool cpu_will_do = runs_on_cpu(mode) && settings.device.kind != gpu;
    if (cpu_will_do && settings.device.kind == cpu) return make_cpu_renderer(mode);
    const auto choose = [&](const std::vector<GpuInfo>& gpus) { return choose_gpu(gpus, settings.device, mode); };
    auto device = guarded([&] { return open_gpu(choose, casts_rays(mode), !cpu_will_do); });
    if (!device && cpu_will_do) return make_cpu_renderer(mode);
    return make_gpu_renderer(value_or_fail(std::move(device)), mode == Mode::forward, cache_store());
}

std::map<Mode, std::string> lacking_modes(const DeviceChoice& choice) {
    const std::vector<GpuInfo> none;
    const std::vector<GpuInfo> gpus = choice.kind == DeviceChoice::Kind::cpu ? none : guarded(list_gpus).value_or(none);
    std::map<Mode, std::string> lacks;
    for (const Mode mode : {Mode::path, Mode::raster, Mode::forward, Mode::hybrid}) {
        if (runs_on_cpu(mode) && choice.kind != DeviceChoice::Kind::gpu) continue;
        if (const auto chosen = guarded([&] { return choose_gpu(gpus, choice, mode); }); !chosen)
            lacks[mode] = chosen.error().message;
    }
    return lacks;
}

std::string describe_machine() {
    const std::string no_denoiser = Denoiser::lack();
    std::string text =
        formatted("Devices\n  cpu      {} threads, {}\n", thread_count(), to_text(widest_instructions()));
    const Result<std::vector<GpuInfo>> found = guarded(list_gpus);
    const std::vector<GpuInfo> gpus = found.value_or(std::vector<GpuInfo>{});
    for (size_t i = 0; i < gpus.size(); ++i) {
        const GpuInfo& gpu = gpus[i];
        text += formatted(
            "  gpu:{:<4} {}, {}, Vulkan {}, {:.1f} GiB{}{}\n", i, gpu.name, gpu.driver, gpu.api,
            static_cast<double>(gpu.memory) / (1 << 30), gpu.software ? ", software" : "",
            (gpu.lack + gpu.ray_lack).empty() ? "" : "; lacks " + (gpu.lack.empty() ? gpu.ray_lack : gpu.lack));
    }
    if (!found) text += formatted("  gpu      none: {}\n", found.error().message);

    text += "Modes\n";
    for (const Mode mode : {Mode::path, Mode::raster, Mode::forward, Mode::hybrid}) {
        const Result<size_t> chosen = guarded([&] { return choose_gpu(gpus, {}, mode); });
        text += formatted("  {:<8} {}\n", to_text(mode),
                          chosen              ? formatted("on gpu:{}", *chosen)
                          : runs_on_cpu(mode) ? "on cpu"
                                              : chosen.error().message);
    }
    return text +
           formatted("Denoiser\n  {}\n", no_denoiser.empty() ? "Open Image Denoise, on cpu" : "none: " + no_denoiser);
}

}  // namespace candela
