#include "player/play/menu.h"

#include <imgui.h>

#include "core/text.h"
#include "scene/quality.h"

namespace candela::player {
namespace {

void begin_row(const char* name) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(name);
    ImGui::SameLine(0.45f * ImGui::GetWindowWidth());
    ImGui::SetNextItemWidth(-1);
}

void offer_settings(Settings& settings, bool is_cpu) {
    const RasterSwitches<Chosen> chosen = quality_level(settings).raster;
    RasterSettings& raster = settings.raster;
    begin_row("Preset");
    if (int preset = static_cast<int>(settings.quality);
        ImGui::Combo("##preset", &preset, "Low\0Medium\0High\0Ultra\0")) {
        settings.quality = static_cast<Quality>(preset);
        raster = {.probes = raster.probes};
    }
    begin_row("Render scale");
    if (int percent = static_cast<int>(std::lround(100 * chosen.render_scale));
        ImGui::SliderInt("##scale", &percent, 25, 100, "%d%%", ImGuiSliderFlags_AlwaysClamp))
        raster.render_scale = static_cast<float>(percent) / 100;
    begin_row("Frame cap");
    const auto cap_text = [](uint32_t cap) { return cap > 0 ? formatted("{} a second", cap) : "None"; };
    if (ImGui::BeginCombo("##cap", cap_text(settings.frame_cap).c_str())) {
        for (const uint32_t cap : {30u, 60u, 90u, 120u, 144u, 240u, 0u}) {
            if (ImGui::Selectable(cap_text(cap).c_str(), cap == settings.frame_cap)) settings.frame_cap = cap;
        }
        ImGui::EndCombo();
    }
    ImGui::Checkbox("Vsync", &settings.vsync);
    const auto offer = [](const char* name, bool on, std::optional<bool>& setting) {
        if (ImGui::Checkbox(name, &on)) setting = on;
    };
    offer("Anti-aliasing", chosen.antialiasing, raster.antialiasing);
    offer("Shadows", chosen.shadows, raster.shadows);
    offer("Ambient occlusion", chosen.occlusion, raster.occlusion);
    if (!is_cpu) offer("Reflections", chosen.reflections, raster.reflections);
    offer("Refraction", chosen.refraction, raster.refraction);
    offer("Bloom", chosen.bloom, raster.bloom);
}

}  // namespace

MenuChoice draw_menu(const std::string& title, Settings& settings, bool is_cpu) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, screen, IM_COL32(0, 0, 0, 90));
    const float width = 20 * ImGui::GetFontSize();
    ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(screen.y, 40.0f)});
    ImGui::Begin("menu", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
    MenuChoice choice = MenuChoice::none;
    ImGui::TextUnformatted(printable(title).c_str());
    ImGui::Separator();
    offer_settings(settings, is_cpu);
    ImGui::Separator();
    const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
    if (ImGui::Button("Resume", {half, 0})) choice = MenuChoice::resume;
    ImGui::SameLine();
    if (ImGui::Button("Quit", {half, 0})) choice = MenuChoice::quit;
    ImGui::End();
    return choice;
}

}  // namespace candela::player
