#pragma once

#include "runtime/play_state.h"
#include "runtime/script/machine.h"

namespace candela {

// What library.lua builds on. They refer to `state`.
HostFunctions host_functions(PlayState& state);

inline Value value_of(Entity entity) {
    return entity != entt::null ? Value(static_cast<double>(entt::to_integral(entity))) : Value();
}

}  // namespace candela
