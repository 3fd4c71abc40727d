// A triangle's corner as a view sees it, for both the compute rasteriser and the hardware.

TextureRecord cut_out_map(uint material) {
    return frame.tables.textures.at[frame.tables.materials.at[material].first_texture + slot_base_colour];
}

// Its paint is a cut-out's U, V and alpha.
Corner load_corner(uint view, bool orthographic, uint owner, uint index, bool cut_out) {
    VertexRecordArray vertices = frame.instances.at[owner].vertices;
    precise vec3 position = frame.instances.at[owner].render_from_mesh * vec4(vertices.at[index].position, 1.0);
    vec3 seen = in_view(frame.views[view], position);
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
