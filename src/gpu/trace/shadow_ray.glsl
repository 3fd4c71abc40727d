// The shadow ray that a thread is for.

#include "gpu/trace/payload.glsl"
#include "gpu/trace/rays.glsl"
#include "gpu/trace/wave.glsl"

ShadowRecord own_shadow() { return load_shadow(arguments.z, gl_LaunchIDEXT.x); }

Ray ray_of(ShadowRecord shadow) {
    return Ray(shadow.origin, shadow.direction, shadow.reach, load_start(shadow.slot).sequence, shadow.dimension);
}

uint rules_of(ShadowRecord shadow) { return has(MARKS(shadow.slot), mark_looked_in) ? skip_averted_fronts : 0u; }

// A sample has at most one shadow ray in a launch. Reading that again spares registers while it is cast.
void deliver(vec3 tint) {
    ShadowRecord shadow = own_shadow();
    add_found(shadow.slot, shadow.light * tint);
}
