// Finds the lamps that can reach each cell of the view, by their range and their cone. Each row of groups is a word.

#include "gpu/passes/frame.glsl"
#include "gpu/passes/screen.glsl"
#include "gpu/passes/lamp_cells.glsl"

layout(local_size_x = 64) in;

// The box is in the camera's space, with y down.
bool reaches(LampRecord lamp, vec3 centre, vec3 half_size) {
    mat3 axes = mat3(frame.views[0].right, -frame.views[0].up, frame.views[0].forward);
    vec3 offset = centre - (lamp.position - frame.views[0].position) * axes;
    if (length(max(abs(offset) - half_size, 0.0)) * lamp.inverse_range > 1.0) return false;
    if (lamp.cone_scale == 0.0) return true;
    float cosine = -lamp.cone_offset / lamp.cone_scale;
    float along = dot(offset, lamp.direction * axes);
    return cosine * safe_sqrt(dot(offset, offset) - along * along) - along * sine_of(cosine) <= length(half_size);
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    vec3 cell = vec3(index % lamp_cells.x, index / lamp_cells.x % lamp_cells.y, index / lamp_cells.x / lamp_cells.y);
    vec2 depths = frame.lamp_cell_near * exp2((cell.z + vec2(-0.01, 1.01)) / cells_per_stop());
    if (cell.z == 0.0) depths.x = 0.0;
    // Jitter puts points up to two pixels outside the picture.
    vec4 sides = ((cell.xyxy + vec4(0.0, 0.0, 1.0, 1.0)) / vec2(lamp_cells.xy).xyxy * 2.0 - 1.0 +
                  vec4(-4.0, -4.0, 4.0, 4.0) / vec2(frame.size).xyxy) *
                 frame.views[0].half_size.xyxy;
    vec2 scales = is_parallel() ? vec2(1.0) : depths;
    vec3 low = vec3(min(sides.xy * scales.x, sides.xy * scales.y), depths.x);
    vec3 high = vec3(max(sides.zw * scales.x, sides.zw * scales.y), depths.y);

    uint first = 32u * gl_WorkGroupID.y;
    uint bits = 0u;
    for (uint lamp = first; lamp < min(first + 32u, frame.tables.lamp_count); ++lamp)
        bits |= reaches(frame.tables.lamps.at[lamp], 0.5 * (low + high), 0.5 * (high - low)) ? 1u << lamp - first : 0u;
    frame.lamp_bits.at[index * frame.lamp_words + gl_WorkGroupID.y] = bits;
}
