// Blends the light that the film has found with what was known of it before, wherever the same surface showed.

#include "gpu/passes/frame.glsl"
#include "gpu/passes/screen.glsl"
#include "gpu/trace/demodulate.glsl"
#include "gpu/trace/surfaces.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

struct Past {
    vec4 light;
    vec2 moments;
};

// The nearest pixels count the most. Others stand in where a thin or newly shown surface fits none of those.
Past find_past(ivec2 pixel, Sight sight, vec4 normal) {
    vec2 place = vec2(pixel) + 0.5 + sight.motion * vec2(frame.size);
    Past sum = Past(vec4(0.0), vec2(0.0));
    if (!(place == clamp(place, vec2(0.0), vec2(frame.size)))) return sum;
    float tolerance = 2.0 * depth_slope(pixel) + 4.0 * pixel_size_at(sight.depth) + 0.002 * sight.depth;
    float total = 0.0;
    [[unroll]] for (int i = 0; i < 9; ++i) {
        ivec2 other = on_screen(ivec2(place) + ivec2(i % 3, i / 3) - 1);
        Seen seen = unpack_seen(frame.denoise.before.surfaces.at[index_of(other)]);
        if (seen.depth == 0.0 || abs(seen.depth - sight.earlier_depth) > tolerance || dot(seen.normal, normal) < 0.5)
            continue;
        vec2 tent = max(1.0 - abs(vec2(other) + 0.5 - place), 0.0);
        float weight = tent.x * tent.y + 1e-3;
        sum.light += frame.denoise.before.light.at[index_of(other)] * weight;
        sum.moments += frame.denoise.before.moments.at[index_of(other)] * weight;
        total += weight;
    }
    return total > 0.0 ? Past(sum.light / total, sum.moments / total) : sum;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (pixel != on_screen(pixel)) return;
    uint index = index_of(pixel);
    Sight sight = frame.guides.sights.at[index];
    // A fourth axis sets what chance decides apart from every surface.
    vec4 normal = sight.by_chance != 0u
                      ? vec4(0.0, 0.0, 0.0, 1.0)
                      : vec4(unit_or(frame.guides.normal.at[index].xyz, -frame.views[0].forward), 0.0);
    frame.denoise.now.surfaces.at[index] = pack_seen(Seen(normal, sight.depth));

    Past past = Past(vec4(0.0), vec2(0.0));
    if (frame.denoise.most_kept > 0.0 && frame.wave.done > 0u) {
        past = Past(frame.denoise.before.light.at[index], frame.denoise.before.moments.at[index]);
    } else if (frame.denoise.most_kept > 0.0 && sight.depth > 0.0) {
        past = find_past(pixel, sight, normal);
    }
    float kept = min(past.light.w, frame.denoise.most_kept);
    float samples = kept + float(frame.wave.count);
    float share = frame.denoise.fade * kept / samples;
    vec3 light = falling_light(frame.traced.lit.at[index].rgb, film_modulation(index));
    frame.denoise.now.light.at[index] =
        vec4(mix(light, past.light.rgb, share),
             max(float(frame.wave.done + frame.wave.count), frame.denoise.fade > 0.0 ? samples : 0.0));
    frame.denoise.now.moments.at[index] = mix(frame.guides.moments.at[index], past.moments, share);
}
