#pragma once

#include "cpu/queries.h"
#include "runtime/input_frame.h"
#include "scene/follower.h"

namespace candela {

struct ScreenText {
    std::string text;
    vec2 place;  // From 0 to 1. The same share of the text's own size lies before it.
    float size;  // As a share of the picture's height.
    vec4 colour;
};

struct ScriptMessage {
    Entity to;
    std::string name;
    Value value;
};

// All of a game in play that its scripts can reach.
struct PlayState {
    // The entity that an object of the last snapshot is part of, if that is solid and not within `ignored`.
    [[nodiscard]] Entity solid_entity(uint32_t object, Entity ignored) const {
        const Entity entity = follower.entity_of(object);
        return scene.contains(entity) && is_solid(scene, entity) && !scene.is_within(entity, ignored) ? entity
                                                                                                      : entt::null;
    }

    Scene& scene;
    Settings settings;
    std::function<void(const std::string&)> say;

    Follower follower;
    Queries queries;
    InputFrame input;
    std::set<std::string> was_down;
    std::vector<ScreenText> texts;
    std::vector<ScriptMessage> messages;
    Fields shared;
    std::optional<int> exit_status;
};

}  // namespace candela
