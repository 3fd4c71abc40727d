// Begins a path from the camera for each slot of a wave.

#include "gpu/passes/frame.glsl"
#include "gpu/trace/wave.glsl"

layout(local_size_x = block_pixels) in;

void main() {
    uint slot = gl_GlobalInvocationID.x;
    uvec2 pixel = pixel_of(slot);
    Sequence sequence = pixel_sequence(frame.job, pixel.x, pixel.y, sample_of(slot));
    PathRecord path = start_path(frame.job, sequence, vec2(pixel), slot);
    if (!in_picture(pixel)) path.reach = 0.0;
    store_path(0u, slot, path);
    store_start(slot, Start(sequence, frame.guides.levels.at[block_of(slot)], 0u));
    FOUND(slot) = four_words(vec3(0.0), layer_lit);
    if (traces(frame.job, tracing_lessons)) LESSONS(slot) = uvec4(none, 0u, none, 0u);
    if (traces(frame.job, tracing_guides)) ALBEDO(slot) = NORMAL(slot) = GLOW(slot) = vec4(0.0);
}
