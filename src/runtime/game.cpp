#include "runtime/game.h"

#include "engine/open_model.h"
#include "runtime/walking.h"

namespace candela {

Game::Game(Scene& scene, const Settings& settings, std::set<std::string> given, const Voice& voice, Queries queries)
    : state_{scene, settings, voice.say, {}, std::move(queries)},
      given_(std::move(given)),
      scripts_(state_, voice.complain),
      scenes_own_(settings_for(scene, {}, {})) {
    look();
}

void Game::look() {
    snapshot_ = state_.follower.take_snapshot(state_.scene);
    state_.queries.show(snapshot_);
}

void Game::step(InputFrame input) {
    const double seconds = input.seconds = std::clamp(input.seconds, 0.0, longest_step);
    state_.was_down = std::exchange(state_.input, std::move(input)).down;
    state_.texts.clear();
    scripts_.start_new();
    state_.scene.time += seconds;
    unstepped_ += seconds;
    while (unstepped_ > fixed_step - 1e-9) {
        unstepped_ -= fixed_step;
        look();
        scripts_.call_all("fixed_update", fixed_step);
    }
    look();
    move_walkers();
    scripts_.call_all("update", seconds);
    // What was spawned in this frame may have messages already.
    scripts_.start_new();
    scripts_.deliver_messages();
    look();
    follow_weather();
}

void Game::move_walkers() {
    Scene& scene = state_.scene;
    steered_ = false;
    for (const Entity entity : scene.entities_with<Walker>()) {
        if (!scene.visible(entity)) continue;
        if (scene.find<Walker>(entity)->steered) {
            steer(scene, entity, state_.input);
            steered_ = true;
        }
        walk(scene, entity, state_.input.seconds, state_.queries,
             [&](uint32_t object) { return state_.solid_entity(object, entity) != entt::null; });
    }
}

void Game::follow_weather() {
    const Settings own = settings_for(state_.scene, {}, {});
    if (std::exchange(scenes_own_, own) == own) return;
    Settings& settings = state_.settings;
    const Settings changed = settings_for(state_.scene, settings, given_);
    std::tie(settings.environment, settings.lighting, settings.clouds, settings.fog) =
        std::tie(changed.environment, changed.lighting, changed.clouds, changed.fog);
}

}  // namespace candela
