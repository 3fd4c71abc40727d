#include "player/settings_panel.h"

#include <algorithm>
#include <ranges>

#include <imgui.h>
#include <imgui_stdlib.h>

#include "core/text.h"

namespace candela::player {
namespace {

// The new value, if the person has given one.
std::optional<std::string> ask(const BoundField& field) {
    std::string text = field.get();
    if (!field.choices.empty()) {
        std::optional<std::string> chosen;
        if (!ImGui::BeginCombo("##value", text.c_str(), ImGuiComboFlags_HeightLarge)) return chosen;
        for (const std::string_view choice : field.choices) {
            if (ImGui::Selectable(std::string(choice).c_str(), choice == text)) chosen = choice;
        }
        ImGui::EndCombo();
        return chosen;
    }
    if (field.range) {
        auto value = static_cast<float>(parse_number(text).value_or(0));
        const auto low = static_cast<float>(field.range->low);
        const auto high = static_cast<float>(field.range->high);
        const ImGuiSliderFlags flags =
            ImGuiSliderFlags_AlwaysClamp | (high - low > 100 ? ImGuiSliderFlags_Logarithmic : 0);
        if (!ImGui::SliderFloat("##value", &value, low, high, "%.3f", flags)) return std::nullopt;
        return to_text(value);
    }
    ImGui::InputText("##value", &text, ImGuiInputTextFlags_AutoSelectAll);
    return ImGui::IsItemDeactivatedAfterEdit() ? std::optional(text) : std::nullopt;
}

void edit(Settings& settings, const BoundField& field, std::string& error) {
    ImGui::PushID(field.key.c_str());
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(field.key.substr(field.key.find('.') + 1).c_str());
    if (ImGui::BeginItemTooltip()) {
        ImGui::PushTextWrapPos(30 * ImGui::GetFontSize());
        ImGui::TextUnformatted(formatted("{}\n{}\nIt takes {}.", field.key, field.help, field.form).c_str());
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
    ImGui::SameLine(0.56f * ImGui::GetWindowWidth());
    ImGui::SetNextItemWidth(-1);
    // The window was made on its device.
    ImGui::BeginDisabled(field.key == "device");
    const std::optional<std::string> given = ask(field);
    ImGui::EndDisabled();
    ImGui::PopID();
    if (!given) return;

    Settings changed = settings;
    const Result<> set = set_setting(changed, field.key, *given).and_then([&] { return check_settings(changed); });
    error = set ? "" : formatted("{}: {}", field.key, set.error().message);
    if (set) settings = changed;
}

std::string group_of(const BoundField& field) {
    return field.key.contains('.') ? field.key.substr(0, field.key.find('.')) : "general";
}

}  // namespace

void edit_settings(Settings& settings, std::span<const std::string_view> keys, std::string& error) {
    const std::vector<BoundField> fields = bind_settings(settings);
    for (const std::string_view key : keys) edit(settings, *std::ranges::find(fields, key, &BoundField::key), error);
    if (!keys.empty()) return;
    const auto together = [](const BoundField& a, const BoundField& b) { return group_of(a) == group_of(b); };
    for (const auto& group : fields | std::views::chunk_by(together)) {
        if (!ImGui::TreeNode(group_of(group.front()).c_str())) continue;
        for (const BoundField& field : group) edit(settings, field, error);
        ImGui::TreePop();
    }
}

}  // namespace candela::player
