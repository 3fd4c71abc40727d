// Shades each pixel's see-through layers from the nearest back, and lays them over what shading left there.

#include "gpu/passes/shade_point.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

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

    Stack stack = start_stack(pixel);
    Mirror best = no_mirror();
    for (uint64_t key = nearest_behind(~0ul, first_layer); key != 0ul && lets_light_through(stack);
         key = nearest_behind(key, first_layer)) {
        Shaded shaded = shade(unpackUint2x32(key).x, pixel, by_maps(), point_of_layer);
        if (has(frame.flags, frame_is_depth)) {
            if (shaded.alpha < 0.5) continue;
            stack.lit.x = depth_of(shaded.exit);
            stack.open = 0.0;
            break;
        }
        shaded.mirror.weight *= (stack.lens.weight + stack.open) * shaded.alpha;
        if (largest(shaded.mirror.weight) > largest(best.weight)) best = shaded.mirror;
        add_layer(stack, shaded, depth_at(pixel));
    }

    if (frame.reflection_steps > 0u) {
        Mirror solid = load_mirror(index);
        solid.weight *= stack.lens.weight + stack.open;
        store_mirror(index, largest(solid.weight) > largest(best.weight) ? solid : best);
    }
    if (stack.lens.weight != vec3(0.0)) {
        stack.lens.behind = load_lens(index).behind;
        stack.lit.rgb += stack.lens.behind * stack.lens.weight;
        store_lens(index, stack.lens);
    }
    frame.shaded.lit.at[index] = stack.lit + frame.shaded.lit.at[index] * stack.open;
    if (has(frame.flags, frame_has_unlit))
        frame.shaded.unlit.at[index] = stack.unlit + frame.shaded.unlit.at[index] * stack.open;
}
