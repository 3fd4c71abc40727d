// The light from all around, as an equirectangular map whose middle lies toward +X.

SHADING Vec2 map_from_direction(Vec3 direction) {
    Float level = sqrt(square(direction.x) + square(direction.z));
    Float around = atan2(direction.z, select(level > 0.0f, direction.x, Float(1.0f)));
    return Vec2(0.5f + around * (0.5f / pi), atan2(level, direction.y) * (1.0f / pi));
}

SHADING Vec3 direction_from_map(Vec2 place) {
    Vec2 around = on_circle(place.x - 0.5f);
    Vec2 down = on_circle(0.5f * place.y);
    return Vec3(around.x * down.y, down.x, around.y * down.y);
}

// Between the texels of any map of this kind, which begins at `first`.
INLINED Vec4 map_from(Array(vec4) texels, Uint first, Uint width, Uint height, Vec2 place) {
    Vec2 texel = place * Vec2(Float(width), Float(height)) + Vec2(0.5f);
    Vec2 after = floor(texel);
    Uint right = min(Uint(after.x), width);
    Uint left = select(right == 0u, width, right) - 1u;
    right = select(right == width, Uint(0u), right);
    Uint top = first + min(Uint(max(after.y - 1.0f, Float(0.0f))), height - 1u) * width;
    Uint bottom = first + min(Uint(after.y), height - 1u) * width;
    Vec2 share = texel - after;
    return mix(mix(FETCH(Vec4, texels, top + left), FETCH(Vec4, texels, top + right), share.x),
               mix(FETCH(Vec4, texels, bottom + left), FETCH(Vec4, texels, bottom + right), share.x), share.y);
}

SHADING Vec4 map_at(Array(vec4) texels, uvec2 size, Vec2 place) {
    return map_from(texels, Uint(0u), Uint(size.x), Uint(size.y), place);
}

SHADING Vec3 environment_at(In(Tables) tables, Vec2 place) {
    return xyz(map_at(tables.environment, tables.environment_size, place));
}

// What is left of a map's radiance once the luminance above `ceiling` is drawn as a sun.
SHADING Vec3 under_ceiling(Vec3 radiance, float ceiling) {
    return radiance * min(ceiling / max(luminance(radiance), Float(1e-6f)), Float(1.0f));
}

// Over solid angle, from the chance of a cell.
SHADING Float environment_cell_density(In(Tables) tables, Float chance, Vec3 direction) {
    Float level = max(sqrt(square(direction.x) + square(direction.z)), Float(1e-6f));
    return chance * (float(tables.environment_cells.x * tables.environment_cells.y) / (2.0f * pi * pi)) / level;
}

// The density with which sample_environment() gives a direction. `place` is the same on the map.
SHADING Float environment_density(In(Tables) tables, Vec3 direction, Vec2 place) {
    uint columns = tables.environment_cells.x;
    uint rows = tables.environment_cells.y;
    if (rows == 0u) return Float(0.0f);
    Uint row = min(Uint(place.y * float(rows)), Uint(rows - 1u));
    Uint cell = row * (columns + 1u) + min(Uint(place.x * float(columns)), Uint(columns - 1u));
    Float chance =
        (FETCH(Float, tables.environment_rows, row + 1u) - FETCH(Float, tables.environment_rows, row)) *
        (FETCH(Float, tables.environment_columns, cell + 1u) - FETCH(Float, tables.environment_columns, cell));
    return environment_cell_density(tables, chance, direction);
}

struct CellChoice {
    Uint index;
    Float chance;
    Float within;
};

// Searches a running sum of `count` chances, a power of two, that begins at `first`.
SHADING CellChoice choose_cell(Array(float) sums, Uint first, uint count, Float u) {
    Uint index = 0u;
    Float low = 0.0f;
    Float high = 1.0f;
    for (uint step = count / 2u; step > 0u; step /= 2u) {
        Float middle = FETCH(Float, sums, first + index + step);
        Mask beyond = u >= middle;
        index = select(beyond, index + step, index);
        low = select(beyond, middle, low);
        high = select(beyond, high, middle);
    }
    return CellChoice(index, high - low, reuse(u, low, high - low));
}

// Only for an environment that has cells.
SHADING LightSample sample_environment(In(Tables) tables, Vec2 u) {
    uint columns = tables.environment_cells.x;
    uint rows = tables.environment_cells.y;
    CellChoice row = choose_cell(tables.environment_rows, Uint(0u), rows, u.x);
    CellChoice column = choose_cell(tables.environment_columns, row.index * (columns + 1u), columns, u.y);
    Vec2 place =
        Vec2((Float(column.index) + column.within) / float(columns), (Float(row.index) + row.within) / float(rows));
    Vec3 direction = direction_from_map(place);
    Float density = max(environment_cell_density(tables, row.chance * column.chance, direction), Float(1e-18f));
    return LightSample(direction, Float(far_away), environment_at(tables, place) / density, density);
}
