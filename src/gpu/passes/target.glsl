// What the three steps of drawing triangles share: which target they draw into, and how a pixel is drawn.

#include "gpu/passes/frame.glsl"
#include "gpu/passes/corner.glsl"

layout(constant_id = 0) const uint target = target_surfaces;

const bool is_shadow = target == target_shadows || target == target_lamp;

#define PHASE (target == target_surfaces ? arguments.x : phase_all)
#define COUNTS frame.counts.at[PHASE == phase_late ? target_count : target]

const int tile_side = 32;

ivec2 target_size() {
    return ivec2(is_shadow ? uvec2(target == target_lamp ? frame.lamp_shadow_size : frame.shadow_size) : frame.size);
}

bool is_orthographic(uint view) { return is_shadow ? target == target_shadows : frame.views[view].orthographic != 0u; }

// The first and last pixels whose centres a triangle may cover. Those lie at whole multiples of `subpixels`.
ivec4 pixel_bounds(ScreenTriangle t) {
    return ivec4(max((min(t.a, min(t.b, t.c)) + subpixels - 1) >> 8, 0),
                 min(max(t.a, max(t.b, t.c)) >> 8, target_size() - 1));
}

// A triangle, made ready for the pixels from `corner` on. What varies over it is a plane in the same form as a test.
struct Brush {
    uint first_index;
    ivec3 tests[3];
    vec3 nearness;
    float least_nearness;
    mat3 paint;
    TextureRecord map;
    float level;
    float cutoff;
};

Brush make_brush(ScreenTriangle t, ivec2 corner) {
    Brush brush;
    ivec2 size = target_size();
    brush.first_index = uint(((is_shadow ? int(t.view) - 1 : 0) * size.y + corner.y) * size.x + corner.x);
    int64_t to_b = edge(t.c, t.a, corner * subpixels);
    int64_t to_c = edge(t.a, t.b, corner * subpixels);
    brush.tests = ivec3[](edge_test(t.b, t.c, edge(t.b, t.c, corner * subpixels)), edge_test(t.c, t.a, to_b),
                          edge_test(t.a, t.b, to_c));

    float inverse_area = 1.0 / float(edge(t.a, t.b, t.c));
    vec3 share_b = vec3(vec2(brush.tests[1].xy) * subpixels, float(to_b)) * inverse_area;
    vec3 share_c = vec3(vec2(brush.tests[2].xy) * subpixels, float(to_c)) * inverse_area;
    brush.nearness = share_b * (t.nearness.y - t.nearness.x) + share_c * (t.nearness.z - t.nearness.x);
    brush.nearness.z += t.nearness.x;
    brush.least_nearness = is_orthographic(t.view) ? 0.0 : 1.0 / frame.views[t.view].far;
    if (target == target_layers || t.material == none) return brush;

    brush.paint = outerProduct(t.paint_b - t.paint_a, share_b) + outerProduct(t.paint_c - t.paint_a, share_c);
    brush.paint[2] += t.paint_a;
    brush.map = cut_out_map(t.material);
    brush.cutoff = frame.tables.materials.at[t.material].alpha_cutoff;
    // One mip level for the whole triangle.
    vec3 w = is_orthographic(t.view) ? vec3(1.0) : 1.0 / t.nearness;
    vec2 along = (t.paint_b.xy * w.y - t.paint_a.xy * w.x) * brush.map.size;
    vec2 across = (t.paint_c.xy * w.z - t.paint_a.xy * w.x) * brush.map.size;
    float texels_per_pixel = abs(along.x * across.y - along.y * across.x) * inverse_area * float(subpixels * subpixels);
    brush.level = cut_out_level(texels_per_pixel, frame.blur);
    return brush;
}

bool is_cut_away(ScreenTriangle t, Brush brush, vec3 place, float nearness) {
    vec3 paint = brush.paint * place / (is_orthographic(t.view) ? 1.0 : nearness);
    return is_cut_away(brush.map, paint, brush.level, brush.cutoff);
}

int inside(ivec3 test, ivec2 offset) { return test.x * offset.x + test.y * offset.y + test.z; }

// `offset` is from the brush's corner. Ties in nearness go by the triangle's number, so the picture doesn't depend on
// the order of drawing.
void draw_pixel(ScreenTriangle t, Brush brush, ivec2 offset) {
    if ((inside(brush.tests[0], offset) | inside(brush.tests[1], offset) | inside(brush.tests[2], offset)) < 0) return;
    vec3 place = vec3(offset, 1.0);
    float nearness = dot(brush.nearness, place);
    if (!(nearness > brush.least_nearness)) return;

    uint index = brush.first_index + uint(offset.y * target_size().x + offset.x);
    if (is_shadow) {
        if (t.material != none &&
            (floatBitsToUint(nearness) <= frame.shadows.at[index] || is_cut_away(t, brush, place, nearness)))
            return;
        atomicMax(frame.shadows.at[index], floatBitsToUint(nearness));
        return;
    }
    uint64_t key = packUint2x32(uvec2(t.number, floatBitsToUint(nearness)));
    if (target == target_surfaces) {
        if (t.material != none && (key <= frame.surfaces.at[index] || is_cut_away(t, brush, place, nearness))) return;
        atomicMax(frame.surfaces.at[index], key);
    } else if (key > frame.surfaces.at[index]) {
        uint layer = atomicAdd(COUNTS.layers, 1u);
        if (layer < frame.layer_room)
            frame.layers.at[layer] =
                Layer(nearness, t.number, atomicExchange(frame.first_layers.at[index], layer + 1u));
    }
}
