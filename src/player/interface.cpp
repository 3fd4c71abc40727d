#include "player/interface.h"

#include <cstring>

#include <imgui.h>
#include <imgui_impl_sdl2.h>

namespace candela::player {
namespace {

void set_style() {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowRounding = 6;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 3;
    style.WindowBorderSize = 0;
    const auto paint = [&](std::initializer_list<ImGuiCol> parts, ImVec4 colour) {
        for (const ImGuiCol part : parts) style.Colors[part] = colour;
    };
    paint({ImGuiCol_WindowBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TitleBgCollapsed},
          {0.09f, 0.09f, 0.1f, 0.94f});
    paint({ImGuiCol_PopupBg}, {0.12f, 0.12f, 0.13f, 1});
    paint({ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header}, {0.2f, 0.2f, 0.22f, 1});
    paint({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_ResizeGrip},
          {0.29f, 0.28f, 0.29f, 1});
    paint({ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive}, {0.42f, 0.33f, 0.2f, 1});
    paint({ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram},
          {0.85f, 0.58f, 0.2f, 1});
}

void make_context(float density, bool has_large_fonts) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    ImFontConfig font;
    font.SizePixels = 14;
    font.RasterizerDensity = density;
    io.Fonts->AddFontDefaultVector(&font);
    for (const float size : {20.0f, 28.0f, 40.0f, 64.0f}) {
        font.SizePixels = size;
        if (has_large_fonts) io.Fonts->AddFontDefaultVector(&font);
    }
    set_style();
}

bool has_window() { return ImGui::GetIO().BackendPlatformUserData != nullptr; }

}  // namespace

Interface::Interface(uvec2 size) {
    make_context(1, true);
    ImGui::GetIO().DisplaySize = {static_cast<float>(size.x), static_cast<float>(size.y)};
}

Interface::Interface(const Window& window, bool has_large_fonts) {
    make_context(static_cast<float>(window.step_of({1, 0}).x * window.size().y / 2), has_large_fonts);
    ImGui_ImplSDL2_InitForOther(window.handle());
    ImGui_ImplSDL2_SetGamepadMode(ImGui_ImplSDL2_GamepadMode_Manual, nullptr, 0);
}

Interface::~Interface() {
    if (has_window()) ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

MipChain Interface::atlas() {
    unsigned char* pixels = nullptr;
    ivec2 size(0);
    ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&pixels, &size.x, &size.y);
    ImGui::GetIO().Fonts->SetTexID(ImTextureID{1});
    MipChain chain(size);
    std::memcpy(chain.level(0).data(), pixels, chain.level(0).size_bytes());
    chain.finish(Encoding::linear);
    return chain;
}

void Interface::hear(const SDL_Event& event) { ImGui_ImplSDL2_ProcessEvent(&event); }

bool Interface::wants_pointer() { return ImGui::GetIO().WantCaptureMouse; }

bool Interface::wants_keys() { return ImGui::GetIO().WantCaptureKeyboard; }

Overlay Interface::frame(bool deaf, const std::function<void()>& widgets) {
    ImGui::GetIO().ConfigFlags = deaf ? ImGuiConfigFlags_NoMouse | ImGuiConfigFlags_NoMouseCursorChange : 0;
    if (has_window()) ImGui_ImplSDL2_NewFrame();
    ImGui::NewFrame();
    widgets();
    ImGui::Render();

    const ImDrawData& data = *ImGui::GetDrawData();
    const vec2 scale(data.FramebufferScale.x, data.FramebufferScale.y);
    Overlay overlay;
    for (const ImDrawList* list : data.CmdLists) {
        for (const ImDrawCmd& command : list->CmdBuffer) {
            const ImVec4& box = command.ClipRect;
            overlay.batches.push_back({command.ElemCount, vec2(box.x, box.y) * scale, vec2(box.z, box.w) * scale});
            for (const ImDrawIdx index : std::span(list->IdxBuffer.Data + command.IdxOffset, command.ElemCount)) {
                const ImDrawVert& vertex = list->VtxBuffer.Data[command.VtxOffset + index];
                overlay.vertices.push_back(
                    {vec2(vertex.pos.x, vertex.pos.y) * scale, {vertex.uv.x, vertex.uv.y}, vertex.col});
            }
        }
    }
    return overlay;
}

}  // namespace candela::player
