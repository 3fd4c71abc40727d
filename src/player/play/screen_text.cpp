#include "player/play/screen_text.h"

#include <imgui.h>

namespace candela::player {

void draw_texts(std::span<const ScreenText> texts) {
    const ImGuiIO& io = ImGui::GetIO();
    const vec2 screen(io.DisplaySize.x, io.DisplaySize.y);
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    for (const auto& [text, place, share, colour] : texts) {
        const float size = std::max(share * screen.y, 1.0f);
        ImFont* font = *std::ranges::min_element(
            io.Fonts->Fonts, {}, [&](const ImFont* one) { return std::abs(one->LegacySize - 1.1f * size); });
        const ImVec2 extent = font->CalcTextSizeA(size, FLT_MAX, screen.x, text.c_str());
        const vec2 corner = glm::round(place * (screen - vec2(extent.x, extent.y)));
        // A shadow keeps it legible over anything.
        const float drop = std::ceil(size / 24);
        list.AddText(font, size, {corner.x + drop, corner.y + drop}, ImColor(0.0f, 0.0f, 0.0f, 0.6f * colour.a),
                     text.c_str(), nullptr, screen.x);
        list.AddText(font, size, {corner.x, corner.y}, ImColor(colour.r, colour.g, colour.b, colour.a), text.c_str(),
                     nullptr, screen.x);
    }
}

}  // namespace candela::player
