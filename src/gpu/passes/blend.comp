// Shades each pixel's see-through layers from the nearest back, and lays them over what shading left there.

#include "gpu/passes/shade_point.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// The nearest glass at a pixel decides. `far` is the depth of the solid behind it, or 0.
void aim_lens(inout Lens lens, Shaded glass, float far) {
    if (min(depth_of(glass.exit), depth_of(glass.exit + glass.fringe)) > 0.0) {
        lens.place = place_of(glass.exit);
        lens.fringe = place_of(glass.exit + glass.fringe) - lens.place;
    }
    float pixels_away = far > 0.0 ? (far - glass.mirror.depth) / pixel_size_at(far) : float(frame.size.y);
    lens.blur = min(glass.spread * pixels_away, 0.05 * float(frame.size.y));
}

// Or 0. Lists are short, so they are searched anew for each layer in place of being sorted.
uint64_t nearest_behind(uint64_t front, uint first_layer) {
    uint64_t nearest = 0ul;
    for (uint next = first_layer; next != 0u;) {
        Layer layer = frame.layers.at[next - 1u];
        uint64_t key = packUint2x32(uvec2(layer.number, floatBitsToUint(layer.nearness)));
        if (key < front) nearest = max(nearest, key);
        next = layer.next;
    }
    return nearest;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (pixel != on_screen(pixel)) return;
    uint index = index_of(pixel);
    uint first_layer = frame.first_layers.at[index];
    if (first_layer == 0u) return;
    note_something_seen();

    vec4 lit = vec4(0.0);
    vec4 unlit = vec4(0.0);
    Mirror best = no_mirror;
    Lens lens = Lens(vec3(0.0), vec3(0.0), vec2(pixel) + 0.5, vec2(0.0), 0.0);
    float open = 1.0;          // The share of the pixel that nothing covers yet.
    vec3 through = vec3(0.0);  // What the covered share lets through.
    for (uint64_t key = nearest_behind(~0ul, first_layer); key != 0ul && open + largest(through) > 0.0;
         key = nearest_behind(key, first_layer)) {
        Shaded shaded = shade(unpackUint2x32(key).x, pixel, by_maps, point_of_layer);
        if (has(frame.flags, frame_is_depth)) {
            if (shaded.alpha < 0.5) continue;
            lit.x = depth_of(shaded.exit);
            open = 0.0;
            break;
        }
        vec4 covering = vec4(shaded.radiance, 1.0) * (open * shaded.alpha);
        lit += vec4(shaded.radiance * through * shaded.alpha, 0.0) + (shaded.unlit ? vec4(0.0) : covering);
        if (shaded.unlit) unlit += covering;
        shaded.mirror.weight *= (through + open) * shaded.alpha;
        if (largest(shaded.mirror.weight) > largest(best.weight)) best = shaded.mirror;
        if (through == vec3(0.0) && shaded.transmittance != vec3(0.0)) aim_lens(lens, shaded, depth_at(pixel));
        through = mix(through, (through + open) * shaded.transmittance, shaded.alpha);
        open *= 1.0 - shaded.alpha;
    }

    if (frame.reflection_steps > 0u) {
        Mirror solid = load_mirror(index);
        solid.weight *= through + open;
        store_mirror(index, largest(solid.weight) > largest(best.weight) ? solid : best);
    }
    if (through != vec3(0.0)) {
        lens.behind = load_lens(index).behind;
        lens.weight = through;
        lit.rgb += lens.behind * through;
        store_lens(index, lens);
    }
    frame.shaded.lit.at[index] = lit + frame.shaded.lit.at[index] * open;
    if (has(frame.flags, frame_has_unlit)) frame.shaded.unlit.at[index] = unlit + frame.shaded.unlit.at[index] * open;
}
