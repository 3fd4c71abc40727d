#include "player/display.h"

#include "engine/devices.h"
#include "player/interface.h"
#include "player/software_presenter.h"

namespace candela::player {

bool uses_gpu(const DeviceChoice& choice) {
    if (choice.kind != DeviceChoice::Kind::automatic) return choice.kind == DeviceChoice::Kind::gpu;
    return guarded([&] { choose_gpu(list_gpus(), choice, Mode::raster); }).has_value();
}

std::unique_ptr<Presenter> presenter_for(const Window& window, const DeviceChoice& choice) {
    if (!window.is_for_vulkan()) return make_software_presenter(window, Interface::atlas());
    const auto choose = [&](const std::vector<GpuInfo>& gpus) { return choose_gpu(gpus, choice, Mode::raster); };
    return make_presenter(window.surface(), choose, Interface::atlas(), cache_store());
}

void suit_mode(const Window& window, Settings& settings, const std::function<void(const std::string&)>& complain) {
    if (window.is_for_vulkan() || runs_on_cpu(settings.mode)) return;
    complain(formatted("{} mode runs only on a GPU, so raster mode is shown in its place", to_text(settings.mode)));
    settings.mode = Mode::raster;
}

}  // namespace candela::player
