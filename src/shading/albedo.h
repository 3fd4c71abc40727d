// How much of the light a rough lobe gives back, from the tables that albedo_tables.cpp integrates.
// Each table is a pile of sheets, whose rows run along the root of the cosine at the eye.

// Where a value from 0 to 1 lies among a table's `side` entries.
struct TablePlace {
    Uint index;
    Float share;
};

SHADING TablePlace table_place(Float value, uint side) {
    Float place = saturate(value) * float(side - 1u);
    Uint index = min(Uint(place), Uint(side - 2u));
    return TablePlace(index, place - Float(index));
}

// In the sheet that begins at row `first_row`. Rows have `width` entries.
SHADING Float read_sheet(Array(float) table, uint width, Uint first_row, In(TablePlace) row, In(TablePlace) column) {
    Uint first = (first_row + row.index) * width + column.index;
    return mix(mix(FETCH(Float, table, first), FETCH(Float, table, first + 1u), column.share),
               mix(FETCH(Float, table, first + width), FETCH(Float, table, first + width + 1u), column.share),
               row.share);
}

SHADING Vec2 read_pairs(Array(vec2) table, uint width, Uint first_row, In(TablePlace) row, In(TablePlace) column) {
    Uint first = (first_row + row.index) * width + column.index;
    return mix(mix(FETCH(Vec2, table, first), FETCH(Vec2, table, first + 1u), column.share),
               mix(FETCH(Vec2, table, first + width), FETCH(Vec2, table, first + width + 1u), column.share), row.share);
}

// After one bounce, a lobe reflects f0 * x + f90 * y.
SHADING Vec2 ggx_albedo(In(Tables) tables, Float cosine, Float roughness) {
    Vec2 rough = read_pairs(tables.ggx_albedo, ggx_table_side, Uint(0u), table_place(roughness, ggx_table_side),
                            table_place(sqrt(cosine), ggx_table_side));
    return select(roughness < smooth_roughness, Vec2(1.0f - schlick(cosine), schlick(cosine)), rough);
}

// The same for a lobe that is wider along X. Rows go by the azimuth, and sheets by the roughness along Y, then X.
SHADING Vec2 stretched_albedo(In(Tables) tables, Vec3 to_eye, Vec2 alpha) {
    TablePlace column = table_place(safe_sqrt(to_eye.z), stretched_table_cosines);
    TablePlace row = table_place(abs(to_eye.x) / max(sine_of(to_eye.z), Float(1e-6f)), stretched_table_side);
    TablePlace along = table_place(sqrt(alpha.x), stretched_table_side);
    TablePlace across = table_place(sqrt(alpha.y), stretched_table_side);
    Vec2 sum = Vec2(0.0f);
    for (uint i = 0u; i < 4u; ++i) {
        Uint sheet = (along.index + i / 2u) * stretched_table_side + across.index + i % 2u;
        Float weight =
            (i / 2u == 0u ? 1.0f - along.share : along.share) * (i % 2u == 0u ? 1.0f - across.share : across.share);
        sum += read_pairs(tables.stretched_albedo, stretched_table_cosines, sheet * stretched_table_side, row, column) *
               weight;
    }
    return sum;
}

// What a rough boundary reflects and refracts in all, after one bounce.
SHADING Float glass_albedo(In(Tables) tables, Float cosine, Float roughness, Float eta) {
    TablePlace column = table_place(sqrt(cosine), glass_table_side);
    TablePlace row = table_place(roughness, glass_table_side);
    TablePlace sheet = table_place(0.5f + (eta - 1.0f) / ((eta + 1.0f) * glass_table_contrasts), glass_table_side);
    Uint first = sheet.index * glass_table_side;
    return mix(read_sheet(tables.glass_albedo, glass_table_side, first, row, column),
               read_sheet(tables.glass_albedo, glass_table_side, first + glass_table_side, row, column), sheet.share);
}

SHADING Float sheen_albedo(In(Tables) tables, Float cosine, Float roughness) {
    return read_sheet(tables.sheen_albedo, sheen_table_side, Uint(0u), table_place(roughness, sheen_table_side),
                      table_place(sqrt(cosine), sheen_table_side));
}
