// Shows one thing that the picture is made from, in its place. The argument is an Inspection.

#include "gpu/passes/shade_point.glsl"
#include "gpu/passes/motion.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// From blue for none, through green, to red for 32 or more.
vec3 lamps_near(vec3 position) {
    uint cell = lamp_cell_of(position);
    uint count = 0u;
    for (uint word = 0u; 32u * word < frame.tables.lamp_count; ++word) count += uint(bitCount(lamps_in(cell, word)));
    return max(1.0 - abs(min(float(count) / 16.0, 2.0) - vec3(2.0, 1.0, 0.0)), 0.0);
}

vec3 inspect(ivec2 pixel, uint64_t key) {
    if (arguments.x == show_motion)
        return pow(clamp(0.5 + vec3(motion_at(pixel, key) * vec2(frame.size) / 32.0, 0.0), 0.0, 1.0), vec3(2.2));
    if (key == 0ul) return vec3(0.0);
    uint number = unpackUint2x32(key).x;
    InstanceRecord instance = instance_of(number);
    SurfacePoint point = visible_point(instance, number, pixel).point;
    Surface surface =
        read_surface(frame.tables, frame.tables.materials.at[instance.material], point, -ray_at(pixel).direction);
    if (arguments.x > show_clusters) return lamps_near(point.position);
    return inspected(arguments.x, surface, point.position, openness(pixel), number / cluster_triangles);
}

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (any(greaterThanEqual(pixel, frame.picture_size))) return;
    ivec2 own = on_screen(ivec2(pixel * frame.size / frame.picture_size));
    frame.picture.at[pixel.y * frame.picture_size.x + pixel.x] = pack_srgb(vec4(inspect(own, surface_at(own)), 1.0));
}
