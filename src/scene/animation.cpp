#include "scene/animation.h"

#include <algorithm>
#include <string_view>
#include <unordered_set>

namespace candela {

std::vector<float> sample_channel(const Channel& channel, float time) {
    const bool cubic = channel.interpolation == Channel::Interpolation::cubic;
    const size_t parts = cubic ? 3 : 1;
    const size_t width = channel.values.size() / channel.times.size() / parts;
    const auto part = [&](size_t key, size_t which) {
        return std::span(channel.values).subspan((key * parts + which) * width, width);
    };

    const auto next = static_cast<size_t>(std::ranges::upper_bound(channel.times, time) - channel.times.begin());
    const size_t key = std::max<size_t>(next, 1) - 1;
    const std::span<const float> from = part(key, parts / 2);
    std::vector<float> value(from.begin(), from.end());
    if (next == 0 || next == channel.times.size() || channel.interpolation == Channel::Interpolation::step)
        return value;

    const std::span<const float> to = part(next, parts / 2);
    const float interval = channel.times[next] - channel.times[key];
    const float t = (time - channel.times[key]) / interval;
    if (cubic) {
        const float blend = t * t * (3 - 2 * t);
        for (size_t i = 0; i < width; ++i) {
            const float tangents = (1 - t) * part(key, 2)[i] - t * part(next, 0)[i];
            value[i] = std::lerp(from[i], to[i], blend) + interval * t * (1 - t) * tangents;
        }
    } else if (channel.rotation) {
        const auto quaternion = [](std::span<const float> q) {
            return glm::normalize(glm::quat(q[3], q[0], q[1], q[2]));
        };
        const glm::quat turned = glm::slerp(quaternion(from), quaternion(to), t);
        value = {turned.x, turned.y, turned.z, turned.w};
    } else {
        for (size_t i = 0; i < width; ++i) value[i] = std::lerp(from[i], to[i], t);
    }
    return value;
}

float duration(const Animation& animation) {
    float end = 0;
    for (const Channel& channel : animation.channels) end = std::max(end, channel.times.back());
    return end;
}

std::vector<const Channel*> playing_channels(const Model& model, std::optional<size_t> chosen) {
    std::vector<const Channel*> channels;
    std::unordered_set<std::string_view> played;
    for (const auto& [index, animation] : std::views::enumerate(model.animations)) {
        if (chosen && std::cmp_not_equal(index, *chosen)) continue;
        if (std::ranges::any_of(animation.channels, [&](const Channel& c) { return played.contains(c.target); }))
            continue;
        for (const Channel& channel : animation.channels) {
            played.insert(channel.target);
            channels.push_back(&channel);
        }
    }
    return channels;
}

float playing_duration(const Model& model, std::optional<size_t> chosen) {
    float end = 0;
    for (const Channel* channel : playing_channels(model, chosen)) end = std::max(end, channel->times.back());
    return end;
}

}  // namespace candela
