// A triangle's corner as a view sees it, for both the compute rasteriser and the hardware.

vec3 in_view(uint view, vec3 position) {
    precise vec3 offset = position - frame.views[view].position;
    precise vec3 seen = vec3(dot(offset, frame.views[view].right), -dot(offset, frame.views[view].up),
                             dot(offset, frame.views[view].forward));
    return seen;
}

struct Corner {
    vec4 clip;   // The picture is where x and y are within w. z is the depth.
    vec3 paint;  // Of a cut-out: U, V and alpha.
};

TextureRecord cut_out_map(uint material) {
    return frame.tables.textures.at[frame.tables.materials.at[material].first_texture + slot_base_colour];
}

Corner load_corner(uint view, bool orthographic, uint owner, uint index, bool cut_out) {
    VertexRecordArray vertices = frame.instances.at[owner].vertices;
    precise vec3 position = frame.instances.at[owner].render_from_mesh * vec4(vertices.at[index].position, 1.0);
    vec3 seen = in_view(view, position);
    precise vec2 place = seen.xy * (1.0 / frame.views[view].half_size);
    Corner corner = Corner(vec4(place, seen.z, orthographic ? 1.0 : seen.z), vec3(0.0));
    if (!cut_out) return corner;

    uint material = frame.instances.at[owner].material;
    TextureRecord map = cut_out_map(material);
    VertexExtraRecord extra = no_extras;
    if (has(frame.instances.at[owner].flags, instance_extras_cut)) extra = frame.instances.at[owner].extras.at[index];
    vec2 uv = has(map.flags, texture_second_uv) ? extra.uv : vertices.at[index].uv;
    corner.paint = vec3(map_point(map, uv), extra.colour.a * frame.tables.materials.at[material].base_colour.a);
    return corner;
}

bool is_cut_away(TextureRecord map, vec3 paint, float level, float cutoff) {
    return textureLod(SAMPLER(map), paint.xy, level).a * paint.z < cutoff;
}

// A sharp mip level, so that thin shapes don't fade away.
float cut_out_level(float texels_per_pixel) {
    return 0.5 * log2(max(texels_per_pixel * square(0.5 * frame.blur), 1e-6));
}
