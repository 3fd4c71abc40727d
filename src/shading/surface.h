// A material's values at a point, with its textures applied.

// See FinishRecord.
struct Finish {
    Vec3 sheen_colour;
    Float sheen_roughness;
    Vec3 translucent_colour;
    Float translucency;
    Float iridescence;
    Float film_ior;
    Float film_thickness;
    Float anisotropy;
    Vec3 grain;  // The way along which it is rougher.
};

struct Surface {
    Vec3 base_colour;
    Float alpha;
    Float metallic;
    Float roughness;
    Float ior;
    Float specular;
    Vec3 specular_colour;
    Float transmission;
    Float coat;
    Float coat_roughness;
    Vec3 face_normal;  // The normals are on the side that is seen.
    Vec3 normal;
    Vec3 coat_normal;
    Mask front;
    Mask volume;
    Mask finished;
    Finish finish;
};

SHADING Mask has_texture(In(MaterialRecord) material, uint slot) { return has(material.flags, 1u << slot); }

SHADING Vec2 map_step(In(TextureRecord) map, Vec2 step) {
    return Vec2(map.u_from_uv.x * step.x + map.u_from_uv.y * step.y,
                map.v_from_uv.x * step.x + map.v_from_uv.y * step.y);
}

SHADING Vec2 map_point(In(TextureRecord) map, Vec2 uv) {
    return map_step(map, uv) + Vec2(map.u_from_uv.z, map.v_from_uv.z);
}

// The set that a texture uses, under its transform.
SHADING UvSet mapped_uvs(In(TextureRecord) map, In(SurfacePoint) point) {
    Mask second = has(map.flags, texture_second_uv);
    return UvSet(map_point(map, select(second, point.uv1.at, point.uv0.at)),
                 map_step(map, select(second, point.uv1.edge1, point.uv0.edge1)),
                 map_step(map, select(second, point.uv1.edge2, point.uv0.edge2)));
}

SHADING Vec4 sample_footprint(In(Tables) tables, In(TextureRecord) map, In(UvSet) uvs, In(SurfacePoint) point) {
    return sample_texture(tables, map, uvs.at, uvs.edge1 * point.footprint_x.x + uvs.edge2 * point.footprint_x.y,
                          uvs.edge1 * point.footprint_y.x + uvs.edge2 * point.footprint_y.y);
}

// A slot with no texture has a white one, so lanes that lack it need no mask.
SHADING Vec4 read_slot(In(Tables) tables, In(MaterialRecord) material, uint slot, In(SurfacePoint) point) {
    if (!some(has_texture(material, slot))) return Vec4(1.0f);
    TextureRecord map = FETCH(TextureRecord, tables.textures, material.first_texture + slot);
    return sample_footprint(tables, map, mapped_uvs(map, point), point);
}

// Where the mesh has no tangents they follow a texture's UV set, before its transform: x along U, and y against V.
SHADING Basis tangent_basis(In(SurfacePoint) point, In(TextureRecord) map) {
    Mask second = has(map.flags, texture_second_uv);
    UvSet uvs = UvSet(Vec2(0.0f), select(second, point.uv1.edge1, point.uv0.edge1),
                      select(second, point.uv1.edge2, point.uv0.edge2));
    Float turn = sign_of(uvs.edge1.x * uvs.edge2.y - uvs.edge1.y * uvs.edge2.x);
    Vec3 along_u = (point.edge1 * uvs.edge2.y - point.edge2 * uvs.edge1.y) * turn;
    Vec3 against_v = (point.edge1 * uvs.edge2.x - point.edge2 * uvs.edge1.x) * turn;
    Mask given = abs(point.tangent.w) > 0.0f;
    Vec3 tangent = select(given, xyz(point.tangent), along_u);
    tangent = unit_or(tangent - point.normal * dot(tangent, point.normal), Vec3(0.0f));
    Vec3 bitangent = cross(point.normal, tangent);
    return Basis(tangent, bitangent * sign_of(select(given, point.tangent.w, dot(bitangent, against_v))), point.normal);
}

// Toward the front.
SHADING Vec3 read_normal(In(Tables) tables, In(MaterialRecord) material, uint slot, Float scale,
                         In(SurfacePoint) point) {
    if (!some(has_texture(material, slot))) return point.normal;
    TextureRecord map = FETCH(TextureRecord, tables.textures, material.first_texture + slot);
    UvSet uvs = mapped_uvs(map, point);
    Vec3 bump = xyz(sample_footprint(tables, map, uvs, point)) * 2.0f - Vec3(1.0f);
    Vec3 bumped = from_basis(tangent_basis(point, map), Vec3(bump.x * scale, bump.y * scale, max(bump.z, Float(0.0f))));
    return select(has_texture(material, slot), unit_or(bumped, point.normal), point.normal);
}

SHADING Finish plain_finish() {
    return Finish(Vec3(0.0f), Float(0.0f), Vec3(1.0f), Float(0.0f), Float(0.0f), Float(1.0f), Float(0.0f), Float(0.0f),
                  Vec3(0.0f));
}

// `texel` has the way in red and green. The tangents are the normal map's, where there is one.
SHADING Vec3 read_grain(In(Tables) tables, In(MaterialRecord) material, In(SurfacePoint) point, Vec4 texel, Vec2 turn) {
    Vec2 way =
        select(has_texture(material, slot_anisotropy), Vec2(texel.x, texel.y) * 2.0f - Vec2(1.0f), Vec2(1.0f, 0.0f));
    Uint slot = select(has_texture(material, slot_normal), Uint(slot_normal), Uint(slot_anisotropy));
    Basis basis = tangent_basis(point, FETCH(TextureRecord, tables.textures, material.first_texture + slot));
    return basis.x * (turn.x * way.x - turn.y * way.y) + basis.y * (turn.y * way.x + turn.x * way.y);
}

SHADING Finish read_finish(In(Tables) tables, In(MaterialRecord) material, In(SurfacePoint) point) {
    FinishRecord record = FETCH(FinishRecord, tables.finishes, material.index);
    Finish finish = plain_finish();
    finish.sheen_colour = record.sheen_colour * xyz(read_slot(tables, material, slot_sheen_colour, point));
    finish.sheen_roughness = record.sheen_roughness * read_slot(tables, material, slot_sheen_roughness, point).w;
    finish.translucent_colour =
        record.translucent_colour * xyz(read_slot(tables, material, slot_translucent_colour, point));
    finish.translucency = record.translucency * read_slot(tables, material, slot_translucency, point).w;
    finish.film_ior = record.film_ior;
    finish.film_thickness = mix(record.film_thickness.x, record.film_thickness.y,
                                read_slot(tables, material, slot_film_thickness, point).y);
    finish.iridescence =
        select(finish.film_thickness > 0.0f,
               record.iridescence * read_slot(tables, material, slot_iridescence, point).x, Float(0.0f));
    if (some(record.anisotropy > 0.0f)) {
        Vec4 texel = read_slot(tables, material, slot_anisotropy, point);
        finish.anisotropy = record.anisotropy * texel.z;
        finish.grain = read_grain(tables, material, point, texel, record.grain);
    }
    return finish;
}

// How much of the light that meets the surface it stops, given its base colour's alpha.
SHADING Float coverage(In(MaterialRecord) material, Float alpha) {
    Float cut = select(alpha >= material.alpha_cutoff, Float(1.0f), Float(0.0f));
    return select(has(material.flags, material_masked), cut,
                  select(has(material.flags, material_blended), saturate(alpha), Float(1.0f)));
}

// The same from one unfiltered texel, for a ray on its way. `alpha` is the vertices'.
SHADING Float coverage_at(In(Tables) tables, In(MaterialRecord) material, Vec2 uv0, Vec2 uv1, Float alpha) {
    TextureRecord map = FETCH(TextureRecord, tables.textures, material.first_texture + slot_base_colour);
    map.last_level = 0u;
    Vec2 uv = map_point(map, select(has(map.flags, texture_second_uv), uv1, uv0));
    return coverage(material,
                    material.base_colour.w * alpha * sample_texture(tables, map, uv, Vec2(0.0f), Vec2(0.0f)).w);
}

SHADING Vec4 read_base_colour(In(Tables) tables, In(MaterialRecord) material, In(SurfacePoint) point) {
    return material.base_colour * point.colour * read_slot(tables, material, slot_base_colour, point);
}

SHADING Surface read_surface(In(Tables) tables, In(MaterialRecord) material, In(SurfacePoint) point, Vec3 to_eye) {
    Surface surface;
    Vec4 base = read_base_colour(tables, material, point);
    Vec4 metal_roughness = read_slot(tables, material, slot_metal_roughness, point);
    surface.base_colour = xyz(base);
    surface.alpha = coverage(material, base.w);
    surface.metallic = material.metallic * metal_roughness.z;
    surface.roughness = material.roughness * metal_roughness.y;
    surface.ior = material.ior;
    surface.specular = material.specular * read_slot(tables, material, slot_specular, point).w;
    Vec4 specular = read_slot(tables, material, slot_specular_colour, point);
    surface.specular_colour = material.specular_colour * xyz(specular);
    surface.roughness = select(has(material.flags, material_glossiness),
                               1.0f - (1.0f - material.roughness) * specular.w, surface.roughness);
    surface.transmission = material.transmission * read_slot(tables, material, slot_transmission, point).x;
    surface.coat = material.coat * read_slot(tables, material, slot_coat, point).x;
    surface.coat_roughness = material.coat_roughness * read_slot(tables, material, slot_coat_roughness, point).y;
    surface.volume = has(material.flags, material_volume);

    surface.front = dot(point.face_normal, to_eye) >= 0.0f;
    Float side = select(surface.front, Float(1.0f), Float(-1.0f));
    surface.face_normal = point.face_normal * side;
    surface.normal = read_normal(tables, material, slot_normal, material.normal_scale, point) * side;
    surface.coat_normal = read_normal(tables, material, slot_coat_normal, material.coat_normal_scale, point) * side;

    surface.finished = Mask(allows_finishes) && has(material.flags, material_finished);
    surface.finish = plain_finish();
    if (some(surface.finished)) surface.finish = read_finish(tables, material, point);
    return surface;
}

// A white matte in the surface's place, which shows the light that falls on it.
SHADING void make_matte(InOut(Surface) surface) {
    surface.base_colour = Vec3(1.0f);
    surface.metallic = 0.0f;
    surface.specular = 0.0f;
    surface.transmission = 0.0f;
    surface.coat = 0.0f;
    surface.finished = false;
}
