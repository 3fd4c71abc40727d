// What the prepass and the shading pass share, so that they keep the same fragments. forward.vert describes the inputs.

#include "gpu/passes/corner.glsl"

layout(location = 0) flat in uvec3 triangle;
layout(location = 1) in vec3 paint;
layout(location = 2) in vec3 shares_and_depth;
layout(location = 3) centroid in float covered_depth;

layout(location = 0) out uvec2 written;

bool is_left_out() {
    mat2 steps = mat2(dFdx(paint.xy), dFdy(paint.xy));
    if (triangle.z == (gl_FrontFacing ? 1u : 2u)) return true;
    if (triangle.y == none) return false;
    TextureRecord map = cut_out_map(triangle.y);
    float level = cut_out_level(abs(determinant(steps)) * map.size.x * map.size.y, frame.blur);
    return is_cut_away(map, paint, level, frame.tables.materials.at[triangle.y].alpha_cutoff);
}
