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
    frame.wave.paths.at[slot] = path;
    frame.wave.samples.at[slot] =
        SampleRecord(vec3(0.0), layer_lit, sequence, frame.guides.levels.at[block_of(slot)], 0u);
    if (traces(frame.job, tracing_guides)) frame.wave.guides.at[slot] = GuideRecord(vec3(0.0), vec3(0.0), vec3(0.0));
}
