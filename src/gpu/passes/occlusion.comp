// Finds the horizons around each pixel's surface. The next pass averages them.

#include "gpu/passes/frame.glsl"
#include "gpu/passes/screen.glsl"
#include "render/raster/text/occlusion.h"

layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (cell != on_grid(cell, frame.occlusion_halvings)) return;
    frame.horizons.at[grid_index(cell, frame.occlusion_halvings)] = find_horizons(cell);
}
