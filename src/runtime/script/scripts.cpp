#include "runtime/script/scripts.h"

#include "io/file.h"
#include "io/lines.h"

namespace candela {

void Scripts::report(File& file, const std::string& message) {
    if (std::exchange(file.error, message) != message) complain_(message);
}

bool Scripts::load(const std::string& id, File& file) {
    const Asset* asset = state_.scene.find_asset({id});
    const Result<> loaded = guarded([&] {
        if (asset == nullptr || asset->file.empty())
            fail("the script '{}' is missing", asset != nullptr ? asset->path : id);
        file.watch.watch({asset->file}, std::filesystem::file_time_type::clock::now());
        const auto read = [&] {
            const MappedFile mapped(asset->file);
            return std::string(text_of(as_text(mapped.bytes())));
        };
        file.machine = std::make_unique<LuaMachine>(asset->path, value_or_fail(guarded(read, asset->path)), host_,
                                                    state_.settings.seed);
        file.error.clear();
    });
    if (!loaded) report(file, loaded.error().message);
    return loaded.has_value();
}

void Scripts::call(Running& running, const char* entry, const Values& arguments) {
    File& file = files_.at(running.asset);
    if (!file.machine) return;
    Values all{value_of(running.entity)};
    all.append_range(arguments);
    const Result<> result = file.machine->call(entry, all);
    if (result) return;
    running.stopped = true;
    report(file, result.error().message);
    if (file.machine->is_spent()) file.machine.reset();
}

bool Scripts::is_due(const Running& running) const {
    const Scene& scene = state_.scene;
    return !running.stopped && scene.contains(running.entity) && scene.visible(running.entity);
}

void Scripts::start_new() {
    const Scene& scene = state_.scene;
    for (auto next = running_.begin(); next != running_.end();) {
        Running& running = next->second;
        const Script* script = scene.contains(running.entity) ? scene.find<Script>(running.entity) : nullptr;
        const bool stays = script != nullptr && script->asset.id == running.asset;
        if (!stays) call(running, "remove", {});
        next = stays ? std::next(next) : running_.erase(next);
    }
    for (const Entity entity : scene.entities_with<Script>()) {
        // An earlier one's start may have removed it.
        const Script* script = scene.contains(entity) ? scene.find<Script>(entity) : nullptr;
        if (script == nullptr || script->asset.id.empty() || running_.contains(scene.identity(entity).rank) ||
            !scene.visible(entity))
            continue;
        Running& running = running_[scene.identity(entity).rank] = {entity, script->asset.id};
        if (const auto [file, added] = files_.try_emplace(running.asset); added) load(running.asset, file->second);
        call(running, "add", {});
        if (is_due(running)) call(running, "call", {"start"});
    }
}

void Scripts::call_all(const char* function, double seconds) {
    for (Running& running : running_ | std::views::values) {
        if (is_due(running)) call(running, "call", {function, seconds});
    }
}

void Scripts::deliver_messages() {
    for (const auto& [to, name, content] : std::exchange(state_.messages, {})) {
        const auto found = state_.scene.contains(to) ? running_.find(state_.scene.identity(to).rank) : running_.end();
        if (found != running_.end() && !found->second.stopped) call(found->second, "call", {"receive", name, content});
    }
}

void Scripts::reload_saved() {
    for (auto& known : files_) {
        const std::string& id = known.first;
        File& file = known.second;
        if (file.watch.has_changed() && load(id, file))
            std::erase_if(running_, [&](const auto& entry) { return entry.second.asset == id; });
    }
}

Warnings Scripts::errors() const {
    Warnings all;
    for (const File& file : files_ | std::views::values) {
        if (!file.error.empty()) all.push_back(file.error);
    }
    return all;
}

}  // namespace candela
