// How much of the first sun, or of a lamp, reaches a point. The normals are on the light's side.
// Each side defines four_floats(array, first), which reads them in a row.

// A point, as a shadow map has it. `slope` is how its plane's nearness changes from texel to texel.
struct MapPoint {
    Uint map;
    Vec2 place;
    Float nearness;
    Vec2 slope;
};

// Each texel is tested against the surface's own plane, so the bias can stay small.
SHADING Float is_open(In(MapPoint) point, Float stored, Float rise) {
    return select(stored <= point.nearness + max(rise, Float(0.0f)), Float(1.0f), Float(0.0f));
}

// A tent three texels wide, or just one texel.
SHADING Float filter_map(Array(uint) maps, uint side, In(MapPoint) point, bool soft) {
    Vec2 corner = floor(soft ? point.place - Vec2(1.0f) : point.place + Vec2(0.5f));
    Uint first = point.map * (side * side) + min(Uint(corner.y), Uint(side - (soft ? 4u : 1u))) * side +
                 min(Uint(corner.x), Uint(side - (soft ? 4u : 1u)));
    Float rise = dot(point.slope, corner - point.place);
    if (!soft) return is_open(point, float_from_bits(FETCH(Uint, maps, first)), rise);
    Vec2 past = point.place - floor(point.place);
    Float open = 0.0f;
    UNROLLED for (uint y = 0u; y < 4u; ++y) {
        Vec4 stored = four_floats(maps, first + y * side);
        Float row = is_open(point, stored.x, rise) * (1.0f - past.x) +
                    is_open(point, stored.y, rise + point.slope.x) * (2.0f - past.x) +
                    is_open(point, stored.z, rise + 2.0f * point.slope.x) * (1.0f + past.x) +
                    is_open(point, stored.w, rise + 3.0f * point.slope.x) * past.x;
        open += row * (y < 2u ? float(y + 1u) - past.y : float(3u - y) + past.y);
        rise += point.slope.y;
    }
    return open / 16.0f;
}

// The cascades all look the same way.
SHADING Float sunlight(Vec3 position, Vec3 face_normal, Vec3 normal) {
    float side = float(frame.shadow_size);
    MapPoint point = MapPoint(Uint(0u), Vec2(1.0f), Float(0.0f), Vec2(0.0f));
    Float texel = 0.0f;
    for (uint cascade = 0u; cascade < frame.cascade_count && some(texel == 0.0f); ++cascade) {
        View view = frame.views[1u + cascade];
        float own = 2.0f * view.half_size.x / side;
        Vec3 offset = position + normal * own - Vec3(view.position);
        Vec2 place = aside_in(view, offset) * (1.0f / own) + Vec2(0.5f * side - 0.5f);
        Mask inside = texel == 0.0f && min(place.x, place.y) >= 1.0f && max(place.x, place.y) < side - 2.0f;
        point.map = select(inside, Uint(cascade), point.map);
        point.place = select(inside, place, point.place);
        point.nearness =
            select(inside, view.far - dot(offset, Vec3(view.forward)) + (0.5f * own + 1e-6f), point.nearness);
        texel = select(inside, Float(own), texel);
    }
    if (!some(texel > 0.0f)) return Float(1.0f);
    point.slope = -aside_in(frame.views[1], face_normal) *
                  (texel / max(-dot(face_normal, Vec3(frame.views[1].forward)), Float(0.1f)));
    return select(texel > 0.0f, filter_map(frame.shadows, frame.shadow_size, point, true), Float(1.0f));
}

// As cube_face() has it.
struct CubeFace {
    Uint number;
    Vec3 right;
    Vec3 up;
};

SHADING CubeFace face_toward(Vec3 direction) {
    Vec3 size = abs(direction);
    Vec3 axis = select(size.x == largest(size), Vec3(1.0f, 0.0f, 0.0f),
                       select(size.y >= size.z, Vec3(0.0f, 1.0f, 0.0f), Vec3(0.0f, 0.0f, 1.0f)));
    Float way = sign_of(dot(axis, direction));
    return CubeFace(Uint(2.0f * axis.y + 4.0f * axis.z + 0.5f - 0.5f * way), Vec3(axis.y, axis.z, axis.x) * way,
                    Vec3(axis.z, axis.x, axis.y));
}

SHADING Float lamplight(uint lamp, Vec3 position, Vec3 face_normal, Vec3 normal, bool soft) {
    if (lamp >= frame.lamp_shadow_count) return Float(1.0f);
    float side = float(frame.lamp_shadow_size);
    float texel = 2.0f * cube_half_size(frame.lamp_shadow_size) / side;
    Vec3 offset = position - Vec3(AT(frame.tables.lamps, lamp).position);
    offset += normal * (largest(abs(offset)) * (2.0f / side));
    Float depth = max(largest(abs(offset)), Float(1e-20f));
    CubeFace face = face_toward(offset);
    Vec2 place = Vec2(dot(offset, face.right), -dot(offset, face.up)) / (depth * texel) + Vec2(0.5f * side - 0.5f);
    Vec2 slope = Vec2(-dot(face_normal, face.right), dot(face_normal, face.up)) *
                 (texel / max(-dot(face_normal, offset), 0.1f * depth));
    MapPoint point = MapPoint(lamp * cube_faces + face.number, min(max(place, Vec2(1.0f)), Vec2(side - 2.001f)),
                              (1.0f + 0.5f * texel) / depth, slope);
    return filter_map(frame.lamp_shadows, frame.lamp_shadow_size, point, soft);
}
