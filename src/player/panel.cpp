#include "player/panel.h"

#include <algorithm>

#include <imgui.h>
#include <imgui_stdlib.h>

#include "core/text.h"
#include "io/load_model.h"
#include "io/scene/scene_file.h"
#include "player/settings_panel.h"

namespace candela::player {
namespace {

namespace fs = std::filesystem;

constexpr const char* help =
    "Left drag: orbit\nMiddle or Shift drag: pan\nWheel: zoom\nRight drag: look; the wheel sets the speed\n"
    "W A S D, Q E: fly; Shift hurries\nF: frame the model\n1 to 4: raster, forward, path, hybrid\nSpace: play or "
    "pause\n"
    "C: copy the camera as flags\nH: hide this panel\nCtrl+Q: quit";

// A row of a list. ImGui would read marks in a label, so a name from a file is drawn beside an empty one.
bool choose(size_t number, const std::string& name, bool selected, ImGuiSelectableFlags flags = 0) {
    ImGui::PushID(static_cast<int>(number));
    const bool chosen = ImGui::Selectable("##row", selected, flags);
    ImGui::SameLine(0, 0);
    ImGui::TextUnformatted(printable(name).c_str());
    ImGui::PopID();
    return chosen;
}

// The same for a list's own name.
bool begin_list(const std::string& id, const std::string& name) {
    ImGui::SetNextItemWidth(-1);
    ImDrawList* drawn = ImGui::GetWindowDrawList();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec4 box{corner.x, corner.y, corner.x + ImGui::CalcItemWidth() - ImGui::GetFrameHeight(),
                     corner.y + ImGui::GetFrameHeight()};
    const bool open = ImGui::BeginCombo(("##" + id).c_str(), "", ImGuiComboFlags_HeightLarge);
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    drawn->AddText(nullptr, 0, {corner.x + padding.x, corner.y + padding.y}, ImGui::GetColorU32(ImGuiCol_Text),
                   printable(name).c_str(), nullptr, 0, &box);
    return open;
}

// The number of the name that was chosen, if any was.
std::optional<size_t> choose_from(const char* label, const std::string& shown, const std::vector<std::string>& names) {
    std::optional<size_t> chosen;
    if (names.empty()) return chosen;
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(label);
    ImGui::SameLine(0.56f * ImGui::GetWindowWidth());
    if (!begin_list(label, shown)) return chosen;
    for (size_t i = 0; i < names.size(); ++i) {
        if (choose(i, names[i].empty() ? std::to_string(i) : names[i], false)) chosen = i;
    }
    ImGui::EndCombo();
    return chosen;
}

void choose_from_model(ModelInstance& instance) {
    const Model& model = *instance.model;
    if (const auto chosen = choose_from("variant", instance.variant, model.variants))
        instance.variant = model.variants[*chosen];
    const std::vector<std::string> animations(std::from_range,
                                              model.animations | std::views::transform(&Animation::name));
    const std::optional<size_t> playing = instance.animation;
    const std::string shown = !playing ? "auto" : *playing < animations.size() ? animations[*playing] : "none";
    if (const auto chosen = animations.size() > 1 ? choose_from("animation", shown, animations) : std::nullopt)
        instance.animation = chosen;
}

void choose_from_subject(ViewerState& state) {
    LiveView::Request& request = state.request;
    const std::vector<std::string>& cameras = state.frame.camera_names;
    if (const auto chosen = choose_from("camera", state.frame.camera_name, cameras)) {
        request.settings.camera = {.name = cameras[*chosen].empty() ? std::to_string(*chosen) : cameras[*chosen]};
        state.to_follow = true;
    }
    if (state.model.model) choose_from_model(state.model);

    const float duration = state.duration;
    if (duration == 0 && !request.settings.clouds.any()) return;
    if (ImGui::Button(state.playing ? "Pause" : "Play", {4 * ImGui::GetFontSize(), 0})) state.playing = !state.playing;
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    ImGui::SliderFloat("##time", &state.time, 0, duration > 0 ? duration : 600, "%.2f s");
}

void offer_actions(ViewerState& state) {
    const auto button = [](const char* label, const char* tip) {
        const bool pressed = ImGui::Button(label);
        ImGui::SetItemTooltip("%s", tip);
        return pressed;
    };
    state.to_frame |= button("Frame", "Bring the whole model into view.");
    ImGui::SameLine();
    if (button("Relight", "Bake the probes and meter the exposure from here.")) ++state.request.lightings;
    ImGui::SameLine();
    state.to_copy_camera |= button("Copy view", "Copy and print this camera, as flags for candela render.");
    ImGui::SameLine();
    std::vector<Placed<ReflectionProbe>>& probes = state.reflection_probes;
    if (!button(probes.empty() ? "Probe" : "No probe", "Reflect what is seen from where the camera stands now."))
        return;
    if (!probes.empty()) {
        probes.clear();
        return;
    }
    const dvec3 eye = state.frame.camera.world_from_view[3];
    const vec3 reach = glm::max(glm::abs(state.frame.bounds.low - eye), glm::abs(state.frame.bounds.high - eye));
    probes.push_back(
        {{.volume = {.half_size = reach}, .parallax = false}, UINT32_MAX, Transform{.translation = eye}.matrix()});
}

void show_timings(const ViewerState& state) {
    FrameReport report = state.frame.report;
    report.sum_passes();
    ImGui::TextWrapped("%s", state.frame.device.c_str());
    ImGui::Text("%.2f ms, exposure %.2f", state.frame.milliseconds, static_cast<double>(state.frame.exposure));
    if (state.request.settings.mode == Mode::path) ImGui::Text("%.0f samples a pixel", report.samples);
    if (report.device_bytes > 0)
        ImGui::Text("%.0f MiB of its memory", static_cast<double>(report.device_bytes) / (1 << 20));
    if (!ImGui::BeginTable("passes", 3, ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingStretchProp)) return;
    for (const char* heading : {"pass", "ms", "triangles"}) ImGui::TableSetupColumn(heading);
    ImGui::TableHeadersRow();
    for (const PassTime& pass : report.passes) {
        for (const std::string& cell : {std::string(pass.name), formatted("{:8.3f}", pass.milliseconds),
                                        pass.triangles > 0 ? formatted("{:9}", pass.triangles) : ""}) {
            ImGui::TableNextColumn();
            ImGui::TextUnformatted(cell.c_str());
        }
    }
    ImGui::EndTable();
}

void show_notes(const ViewerState& state) {
    const std::array errors{&state.model_error, &state.frame_error, &state.shader_error, &state.setting_error};
    if (state.busy_with.empty() && std::ranges::all_of(errors, &std::string::empty)) return;
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({size.x - 10, size.y - 10}, ImGuiCond_Always, {1, 1});
    ImGui::SetNextWindowSize({std::min(30 * ImGui::GetFontSize(), size.x - 20), 0});
    ImGui::Begin("notes", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PushStyleColor(ImGuiCol_Text, {1, 0.5f, 0.42f, 1});
    for (const std::string* error : errors) {
        if (!error->empty()) ImGui::TextWrapped("%s", printable(*error).c_str());
    }
    ImGui::PopStyleColor();
    if (!state.busy_with.empty()) {
        ImGui::TextUnformatted(printable(state.busy_with).c_str());
        ImGui::ProgressBar(static_cast<float>(state.share_done < 0 ? -ImGui::GetTime() : state.share_done), {-1, 6},
                           "");
    }
    ImGui::End();
}

}  // namespace

void Panel::list_folder(const fs::path& folder) {
    std::error_code unreadable;
    folder_ = fs::weakly_canonical(folder, unreadable);
    entries_.clear();
    for (fs::directory_iterator next(folder_, unreadable); next != fs::directory_iterator();
         next.increment(unreadable)) {
        const bool hidden = next->path().filename().string().starts_with('.');
        if (!hidden && (next->is_directory(unreadable) || is_model_file(next->path()) || is_scene_file(next->path())))
            entries_.push_back(*next);
    }
    std::ranges::sort(entries_, {}, [&](const fs::directory_entry& entry) {
        return std::pair(!entry.is_directory(unreadable), lower_case(entry.path().filename().string()));
    });
}

void Panel::pick_model(ViewerState& state) {
    if (!begin_list("model", state.path.filename().string())) return;
    std::error_code unreadable;
    if (ImGui::IsWindowAppearing()) list_folder(fs::absolute(state.path, unreadable).parent_path());
    std::optional<fs::path> chosen;
    ImGui::SetNextItemWidth(-1);
    if (ImGui::InputTextWithHint("##path", "Type a path, or drop a file", &typed_path_,
                                 ImGuiInputTextFlags_EnterReturnsTrue))
        chosen = folder_ / trim(std::exchange(typed_path_, ""));
    if (choose(0, "../", false, ImGuiSelectableFlags_NoAutoClosePopups)) chosen = folder_.parent_path();
    for (size_t i = 0; i < entries_.size(); ++i) {
        const std::string name =
            entries_[i].path().filename().string() + (entries_[i].is_directory(unreadable) ? "/" : "");
        if (choose(i + 1, name, name == state.path.filename(), ImGuiSelectableFlags_NoAutoClosePopups))
            chosen = entries_[i];
    }
    if (chosen && fs::is_directory(*chosen, unreadable)) {
        list_folder(*chosen);
    } else if (chosen) {
        state.to_open = chosen;
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndCombo();
}

void Panel::draw(ViewerState& state) {
    show_notes(state);
    if (!state.shows_panel) return;
    const float width = 23 * ImGui::GetFontSize();
    ImGui::SetNextWindowPos({10, 10}, ImGuiCond_FirstUseEver);
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(ImGui::GetIO().DisplaySize.y - 20, 40.0f)});
    if (ImGui::Begin("Candela", nullptr, ImGuiWindowFlags_AlwaysAutoResize)) {
        pick_model(state);
        std::vector<std::string_view> foremost{"mode", "quality", "show"};
        if (state.request.settings.mode == Mode::path) foremost = {"mode", "samples", "bounces", "denoise"};
        edit_settings(state.request.settings, foremost, state.setting_error);
        choose_from_subject(state);
        offer_actions(state);
        if (ImGui::CollapsingHeader("Timings")) show_timings(state);
        if (ImGui::CollapsingHeader("Settings")) edit_settings(state.request.settings, {}, state.setting_error);
        const Subject* model = state.subject.get();
        if (model != nullptr && !model->warnings.empty() && ImGui::CollapsingHeader("Warnings")) {
            for (const std::string& warning : model->warnings) ImGui::TextWrapped("%s", printable(warning).c_str());
        }
        if (ImGui::CollapsingHeader("Keys")) ImGui::TextWrapped("%s", help);
    }
    ImGui::End();
}

}  // namespace candela::player
