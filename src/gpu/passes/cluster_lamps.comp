// Finds the lamps that can reach each cell of the view, by their range and their cone. Each row of groups is a word.

#include "gpu/passes/frame.glsl"
#include "gpu/passes/screen.glsl"
#include "gpu/passes/lamp_cells.glsl"

layout(local_size_x = 64) in;

void main() {
    uint index = gl_GlobalInvocationID.x;
    vec3 cell = vec3(index % lamp_cells.x, index / lamp_cells.x % lamp_cells.y, index / lamp_cells.x / lamp_cells.y);
    vec2 depths = frame.lamp_cell_near * exp2((cell.z + vec2(-0.01, 1.01)) / cells_per_stop());
    if (cell.z == 0.0) depths.x = 0.0;
    vec4 sides = (cell.xyxy + vec4(0.0, 0.0, 1.0, 1.0)) / vec2(lamp_cells.xy).xyxy * 2.0 - 1.0;

    uint first = 32u * gl_WorkGroupID.y;
    uint bits = 0u;
    for (uint lamp = first; lamp < min(first + 32u, frame.tables.lamp_count); ++lamp) {
        if (lamp_reaches(frame.tables.lamps.at[lamp], frame.views[0], vec2(frame.size), sides.xy, sides.zw, depths))
            bits |= 1u << lamp - first;
    }
    frame.lamp_bits.at[index * frame.lamp_words + gl_WorkGroupID.y] = bits;
}
