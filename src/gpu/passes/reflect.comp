// Follows one ray from each pixel's mirror across the picture. A rough one's rays differ over each 4 by 4 pixels,
// which the resolve pass averages.

#include "gpu/passes/lighting.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// A sharp mirror shows every ray that steps over something thin, so it takes this many times the steps.
const int sharp_steps = 5;

// How deep a surface is taken to be, as a share of the picture's height there.
const float surface_depth = 0.04;

// A ray on the screen: x and y in pixels, and its nearness, which are all linear along it.
struct Track {
    vec3 start;
    vec3 span;
};

// As far as it stays in the picture.
Track track_of(vec3 point, vec3 direction, float depth) {
    float rise = dot(direction, frame.views[0].forward);
    float reach = rise < 0.0 ? min(4.0, 0.9 * depth / -rise) : 4.0;
    vec3 start = vec3(place_of(point), depth_from(depth));
    vec3 span = vec3(place_of(point + direction * reach), depth_from(depth + rise * reach)) - start;
    vec2 room = abs(mix(start.xy, vec2(frame.size) - start.xy, greaterThan(span.xy, vec2(0.0))));
    vec2 shares = room / max(abs(span.xy), 1e-6);
    return Track(start, span * min(1.0, min(shares.x, shares.y)));
}

bool is_behind_surface(vec3 at) {
    float nearness = nearness_at(on_screen(ivec2(at.xy)));
    return nearness > 0.0 && depth_from(at.z) > depth_from(nearness) + pixel_size_at(depth_from(nearness));
}

// The share of the track at which it first meets a surface, or 0. It goes on behind those that it only passes.
float find_hit(Track track, int steps) {
    float first = min(1.0 / max(length(track.span.xy), 1e-6), 1.0);  // One pixel.
    float before = first;
    bool hidden = false;
    for (int i = 1; i <= steps; ++i) {
        float after = mix(first, 1.0, square(float(i) / float(steps)));
        bool behind = is_behind_surface(track.start + track.span * after);
        if (behind && !hidden) {
            vec2 between = vec2(before, after);
            for (int k = 0; k < 12 && between.y - between.x > 0.5 * first; ++k) {
                float middle = 0.5 * (between.x + between.y);
                between = is_behind_surface(track.start + track.span * middle) ? vec2(between.x, middle)
                                                                               : vec2(middle, between.y);
            }
            vec3 at = track.start + track.span * between.y;
            float depth = depth_from(at.z);
            float thickness = max(surface_depth * float(frame.size.y), 8.0) * pixel_size_at(depth) +
                              abs(depth - depth_from(track.start.z + track.span.z * between.x));
            if (depth - depth_at(on_screen(ivec2(at.xy))) < thickness) return between.y;
        }
        hidden = behind;
        before = after;
    }
    return 0.0;
}

// The radiance found, premultiplied by a trust that fades at the picture's edges.
vec4 trace(ivec2 pixel, Mirror shown) {
    vec3 point = point_at(pixel, shown.depth);
    Track track = track_of(
        point, drawn_direction(shown, to_eye_from(point), pattern_at(pixel >> frame.reflection_halvings)), shown.depth);
    float share = find_hit(track, int(frame.reflection_steps) * (shown.alpha < sharp_mirror_alpha ? sharp_steps : 1));
    if (share == 0.0) return vec4(0.0);
    vec2 place = track.start.xy + track.span.xy * share;
    vec2 inset = min(place, vec2(frame.size) - place) / (0.04 * float(frame.size.y));
    uint index = index_of(on_screen(ivec2(place)));
    vec3 unlit = has(frame.flags, frame_has_unlit) ? frame.shaded.unlit.at[index].rgb : vec3(0.0);
    return vec4(frame.shaded.lit.at[index].rgb + unlit, 1.0) * saturate(min(inset.x, inset.y));
}

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (cell != on_grid(cell, frame.reflection_halvings)) return;
    ivec2 pixel = cell << frame.reflection_halvings;
    Mirror shown = load_mirror(index_of(pixel));
    if (shown.depth > 0.0) frame.reflections.at[grid_index(cell, frame.reflection_halvings)] = trace(pixel, shown);
}
