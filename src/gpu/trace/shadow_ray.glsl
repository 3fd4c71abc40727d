// The shadow ray that a thread is for.

#include "gpu/trace/payload.glsl"
#include "gpu/trace/rays.glsl"

uint shadow_index() { return frame.wave.first_shadows[arguments.z] + gl_LaunchIDEXT.x; }

Ray ray_of(ShadowRecord shadow) {
    return Ray(shadow.origin, shadow.direction, shadow.reach, frame.wave.samples.at[shadow.slot].sequence,
               shadow.dimension);
}

uint rules_of(ShadowRecord shadow) {
    return has(frame.wave.samples.at[shadow.slot].marks, mark_looked_in) ? skip_averted_fronts : 0u;
}

// A sample has at most one shadow ray in a launch.
void deliver(vec3 tint) {
    uint index = shadow_index();
    frame.wave.samples.at[frame.wave.shadows.at[index].slot].radiance += frame.wave.shadows.at[index].light * tint;
}
