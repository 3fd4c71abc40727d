// What the three steps of drawing triangles share: which target they draw into, and how a pixel is drawn.

#include "gpu/passes/frame.glsl"

layout(constant_id = 0) const uint target = target_surfaces;

#define COUNTS frame.counts.at[target]

const int subpixels = 256;
const int tile_side = 64;

ivec2 target_size() { return ivec2(target == target_shadows ? uvec2(frame.shadow_size) : frame.size); }

vec3 in_view(uint view, vec3 position) {
    precise vec3 offset = position - frame.views[view].position;
    precise vec3 seen = vec3(dot(offset, frame.views[view].right), -dot(offset, frame.views[view].up),
                             dot(offset, frame.views[view].forward));
    return seen;
}

bool is_orthographic(uint view) { return target == target_shadows || frame.views[view].orthographic != 0u; }

// The first and last pixels whose centres a triangle may cover. Those lie at whole multiples of `subpixels`.
ivec4 pixel_bounds(ScreenTriangle t) {
    return ivec4(max((min(t.a, min(t.b, t.c)) + subpixels - 1) >> 8, 0),
                 min(max(t.a, max(t.b, t.c)) >> 8, target_size() - 1));
}

// Twice the area of a triangle: exact, and positive where it runs clockwise.
int64_t edge(ivec2 from, ivec2 to, ivec2 point) {
    return int64_t(to.x - from.x) * int64_t(point.y - from.y) - int64_t(to.y - from.y) * int64_t(point.x - from.x);
}

// A centre that lies exactly on an edge belongs to the triangle that has it at its top or left.
int64_t least_inside(ivec2 from, ivec2 to) { return to.y < from.y || (to.y == from.y && to.x > from.x) ? 0l : 1l; }

// What stays the same over a triangle's pixels.
struct Brush {
    float inverse_area;
    float least_nearness;
    TextureRecord map;
    float level;
    float cutoff;
};

Brush make_brush(ScreenTriangle t) {
    Brush brush;
    brush.inverse_area = 1.0 / float(edge(t.a, t.b, t.c));
    brush.least_nearness = is_orthographic(t.view) ? 0.0 : 1.0 / frame.views[t.view].far;
    if (target == target_layers || t.material == none) return brush;
    brush.map = frame.tables.textures.at[frame.tables.materials.at[t.material].first_texture + slot_base_colour];
    brush.cutoff = frame.tables.materials.at[t.material].alpha_cutoff;
    // One mip level for the whole triangle, and a sharp one, so that thin shapes don't fade away.
    vec3 w = is_orthographic(t.view) ? vec3(1.0) : 1.0 / t.nearness;
    vec2 along = (t.paint_b.xy * w.y - t.paint_a.xy * w.x) * brush.map.size;
    vec2 across = (t.paint_c.xy * w.z - t.paint_a.xy * w.x) * brush.map.size;
    float texels_per_pixel =
        abs(along.x * across.y - along.y * across.x) * brush.inverse_area * float(subpixels * subpixels);
    brush.level = 0.5 * log2(max(texels_per_pixel * square(0.5 * frame.blur), 1e-6));
    return brush;
}

bool is_cut_away(ScreenTriangle t, Brush brush, vec3 weights, float nearness) {
    if (t.material == none) return false;
    vec3 paint = (t.paint_a * weights.x + t.paint_b * weights.y + t.paint_c * weights.z) /
                 (is_orthographic(t.view) ? 1.0 : nearness);
    return textureLod(SAMPLER(brush.map), paint.xy, brush.level).a * paint.z < brush.cutoff;
}

// Ties in nearness go by the triangle's number, so the picture doesn't depend on the order of drawing.
void draw_pixel(ScreenTriangle t, Brush brush, ivec2 pixel) {
    ivec2 centre = pixel * subpixels;
    int64_t to_a = edge(t.b, t.c, centre);
    int64_t to_b = edge(t.c, t.a, centre);
    int64_t to_c = edge(t.a, t.b, centre);
    if (((to_a - least_inside(t.b, t.c)) | (to_b - least_inside(t.c, t.a)) | (to_c - least_inside(t.a, t.b))) < 0l)
        return;
    vec3 weights = vec3(0.0, float(to_b), float(to_c)) * brush.inverse_area;
    weights.x = 1.0 - weights.y - weights.z;
    float nearness =
        t.nearness.x + (t.nearness.y - t.nearness.x) * weights.y + (t.nearness.z - t.nearness.x) * weights.z;
    if (!(nearness > brush.least_nearness)) return;

    uint index = uint(pixel.y * target_size().x + pixel.x);
    if (target == target_shadows) {
        index += (t.view - 1u) * frame.shadow_size * frame.shadow_size;
        if (t.material != none &&
            (floatBitsToUint(nearness) <= frame.shadows.at[index] || is_cut_away(t, brush, weights, nearness)))
            return;
        atomicMax(frame.shadows.at[index], floatBitsToUint(nearness));
        return;
    }
    uint64_t key = packUint2x32(uvec2(t.number, floatBitsToUint(nearness)));
    if (target == target_surfaces) {
        if (t.material != none && (key <= frame.surfaces.at[index] || is_cut_away(t, brush, weights, nearness))) return;
        atomicMax(frame.surfaces.at[index], key);
    } else if (key > frame.surfaces.at[index]) {
        uint layer = atomicAdd(COUNTS.layers, 1u);
        if (layer < frame.layer_room)
            frame.layers.at[layer] =
                Layer(nearness, t.number, atomicExchange(frame.first_layers.at[index], layer + 1u));
    }
}
