#include "engine/batch/inputs.h"

#include <numeric>
#include <queue>
#include <unordered_map>

#include "core/text.h"
#include "io/lines.h"
#include "io/load_model.h"
#include "io/scene/scene_file.h"

namespace candela {

namespace fs = std::filesystem;

std::vector<BatchItem> find_models(std::span<const fs::path> inputs) {
    std::vector<BatchItem> items;
    for (const fs::path& input : inputs) {
        if (std::error_code error; !fs::is_directory(input, error)) {
            items.emplace_back(input, input.stem());
            continue;
        }
        const size_t first = items.size();
        for (fs::recursive_directory_iterator entry(input); entry != fs::end(entry); ++entry) {
            // An archive from macOS has a hidden twin of each file.
            if (entry->path().filename().string().starts_with('.')) {
                entry.disable_recursion_pending();
            } else if (std::error_code error;
                       (is_model_file(*entry) || is_scene_file(*entry)) && !entry->is_directory(error)) {
                items.emplace_back(*entry, entry->path().lexically_relative(input).replace_extension());
            }
        }
        if (items.size() == first) fail("{}: there are no models in this folder", input.string());
        std::ranges::sort(std::span(items).subspan(first), {}, &BatchItem::model);
    }
    return items;
}

std::vector<fs::path> read_list(const fs::path& path) {
    const auto read = [&] {
        const MappedFile file(path);
        std::vector<fs::path> paths;
        for (const auto line : text_of(as_text(file.bytes())) | std::views::split('\n')) {
            if (const std::string_view name = unquoted(trim(std::string_view(line))); !name.empty())
                paths.emplace_back(name);
        }
        if (paths.empty()) fail("the list is empty");
        return paths;
    };
    return value_or_fail(guarded(read, path.string()));
}

// The largest file goes to the shard that has least so far.
std::vector<BatchItem> share_of(const std::vector<BatchItem>& items, Shard shard) {
    if (shard.count == 1) return items;
    // Any picture costs about as much as reading this many bytes.
    constexpr size_t least_cost = 10'000'000;
    std::vector<std::pair<size_t, size_t>> costs;
    for (const BatchItem& item : items) {
        std::error_code error;
        const size_t size = fs::file_size(item.model, error);
        costs.emplace_back(least_cost + (error ? 0 : size), costs.size());
    }
    std::ranges::sort(costs, std::greater{});

    using Load = std::pair<size_t, size_t>;  // And its shard.
    std::priority_queue<Load, std::vector<Load>, std::greater<>> loads;
    for (size_t i = 1; i <= std::min(shard.count, items.size()); ++i) loads.emplace(0, i);
    std::vector<bool> own(items.size());
    for (const auto& [cost, place] : costs) {
        const auto [load, index] = loads.top();
        loads.pop();
        loads.emplace(load + cost, index);
        own[place] = index == shard.index;
    }
    std::vector<BatchItem> share;
    for (size_t i = 0; i < items.size(); ++i) {
        if (own[i]) share.push_back(items[i]);
    }
    return share;
}

OutputPattern::OutputPattern(std::string_view text) : parts_(1) {
    constexpr auto fields = std::to_array<std::string_view>({"name", "path", "frame", "camera", "channel"});
    for (std::string_view rest = text; !rest.empty();) {
        if (!rest.starts_with('{') || rest.starts_with("{{")) {
            parts_.back() += rest[0];
            rest.remove_prefix(rest.starts_with("{{") || rest.starts_with("}}") ? 2 : 1);
            continue;
        }
        const std::string_view field = rest.substr(1, rest.find('}') - 1);
        if (!std::ranges::contains(fields, field) || !rest.contains('}'))
            fail_usage("'{}' may hold {{name}}, {{path}}, {{frame}}, {{camera}} and {{channel}}, and {{{{ for a brace",
                       text);
        parts_.insert(parts_.end(), {std::string(field), ""});
        rest.remove_prefix(field.size() + 2);
    }
}

bool OutputPattern::has(std::string_view field) const {
    return std::ranges::contains(parts_ | std::views::drop(1) | std::views::stride(2), field);
}

fs::path OutputPattern::fill(const BatchItem& item, size_t frame, std::string_view camera, Channels channels) const {
    std::string path;
    for (size_t i = 0; i < parts_.size(); ++i) {
        const std::string& part = parts_[i];
        if (i % 2 == 0) {
            path += part;
        } else if (part == "channel") {
            path += to_text(channels);
        } else if (part == "frame" || part == "camera") {
            path += part == "frame" ? formatted("{:04}", frame) : std::string(camera);
        } else {
            path += part == "name" ? item.relative.filename() : item.relative;
        }
    }
    return path;
}

std::vector<OutputFile> OutputPattern::files(Channels channels, const BatchItem& item, size_t frame,
                                             std::string_view camera) const {
    if (!has("channel")) return {{fill(item, frame, camera), channels}};
    std::vector<OutputFile> all;
    for (const OutputChannel channel : channels.each()) all.emplace_back(fill(item, frame, camera, channel), channel);
    return all;
}

void OutputPattern::check_apart(std::span<const BatchItem> items) const {
    std::unordered_map<std::string, const BatchItem*> owners;
    for (const BatchItem& item : items) {
        const auto [entry, added] = owners.try_emplace(fill(item).lexically_normal(), &item);
        if (added) continue;
        fail_usage("{} and {} would both be written to {}; {}", entry->second->model.string(), item.model.string(),
                   entry->first,
                   entry->second->relative == item.relative ? "render them in separate runs"
                                                            : "{name} or {path} in the output tells models apart");
    }
}

}  // namespace candela
