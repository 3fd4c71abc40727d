// Path guiding. The scene is cut into cells by place and normal, which are hashed into a table with no check. Each
// learns from earlier rounds which directions brought light to the picture, and later paths lean that way.

struct GuideCell {
    Uint index;
    Basis basis;  // About a normal near the surface's. Its directions are binned by the numbers of cosine_direction().
    Float share;  // Of the paths that it steers.
};

SHADING Uint hash_in(Uint key, Float value) {
    return hash(key + Uint(clamp(value + 4194304.0f, Float(0.0f), Float(8388608.0f))));
}

// Cells look about the same size from the camera, wherever they are.
SHADING GuideCell guide_cell(In(Tracing) job, Vec3 position, Vec3 normal) {
    Vec3 offset = position - Vec3(job.view.position);
    Float size = (job.view.orthographic != 0u ? Float(1.0f) : length(offset)) * job.guide_scale;
    Uint level = (float_bits(clamp(size, Float(1e-9f), Float(1.0f))) >> 23u) - 97u;
    Vec3 place = floor(offset * Float(Uint(1u << 30u) >> level) + Vec3(0.37f));
    Vec3 axis = floor(normal * (1.49f / largest(abs(normal))) + Vec3(0.5f));
    Uint key =
        hash_in(hash_in(hash_in(hash_in(level << 24u, dot(axis, Vec3(1.0f, 3.0f, 9.0f))), place.x), place.y), place.z);
    Uint index = key & (job.guide_cells - 1u);
    return GuideCell(index, basis_around(normalize(axis)), FETCH(Float, job.guide_sums, index * guide_floats));
}

// After a cell's share come the running sums of its rows, and then those within each row.
SHADING Uint guide_row_sums(In(GuideCell) cell) { return cell.index * guide_floats + 1u; }
SHADING Uint guide_column_sums(In(GuideCell) cell, Uint row) {
    return guide_row_sums(cell) + (row + 1u) * (guide_side + 1u);
}

SHADING Vec3 guided_direction(In(Tracing) job, In(GuideCell) cell, Vec2 u) {
    CellChoice row = choose_cell(job.guide_sums, guide_row_sums(cell), guide_side, u.x);
    CellChoice column = choose_cell(job.guide_sums, guide_column_sums(cell, row.index), guide_side, u.y);
    return from_basis(cell.basis,
                      cosine_direction(Vec2(Float(row.index) + row.within, Float(column.index) + column.within) /
                                       Float(float(guide_side))));
}

struct GuideBin {
    Uint index;  // In the whole table, or `none` below the cell's horizon.
    Float density;
};

SHADING GuideBin guide_bin(In(Tracing) job, In(GuideCell) cell, Vec3 direction) {
    Vec3 local = to_basis(cell.basis, direction);
    Float turn = atan2(local.y, select(abs(local.x) + abs(local.y) > 0.0f, local.x, Float(1.0f))) * (0.5f / pi);
    Uint row = min(Uint(saturate(1.0f - square(local.z)) * float(guide_side)), Uint(guide_side - 1u));
    Uint column = min(Uint((turn - floor(turn)) * float(guide_side)), Uint(guide_side - 1u));
    Uint index = select(local.z > 0.0f, (cell.index * guide_side + row) * guide_side + column, Uint(none));
    if (!some(cell.share > 0.0f)) return GuideBin(index, Float(0.0f));
    Uint rows = guide_row_sums(cell) + row;
    Uint columns = guide_column_sums(cell, row) + column;
    Float chance = (FETCH(Float, job.guide_sums, rows + 1u) - FETCH(Float, job.guide_sums, rows)) *
                   (FETCH(Float, job.guide_sums, columns + 1u) - FETCH(Float, job.guide_sums, columns));
    return GuideBin(index, chance * (float(guide_bins) / pi) * max(local.z, Float(0.0f)));
}

// As sample_bsdf(). It also gives the bin that the direction is in, and the weight that it would have had unguided.
SHADING BsdfSample sample_guided(In(Tracing) job, In(Bsdf) bsdf, Vec3 position, Vec2 u, InOut(Uint) bin,
                                 InOut(Vec3) plain_weight) {
    GuideCell cell = guide_cell(job, position, bsdf.face_normal);
    Float share = cell.share * (bsdf.chances.x + select(bsdf.base.alpha > 0.25f, bsdf.chances.y, Float(0.0f)));
    Mask guided = u.x < share;
    u.x = reuse(u.x, select(guided, Float(0.0f), share), select(guided, share, 1.0f - share));
    Vec3 direction = Vec3(0.0f);
    if (some(guided)) direction = guided_direction(job, cell, u);
    BsdfSample drawn = sample_bsdf_or(bsdf, u, guided, direction);

    plain_weight = drawn.weight;
    if (!traces(job, tracing_lessons) && !some(share > 0.0f)) return drawn;
    GuideBin found = guide_bin(job, cell, drawn.direction);
    bin = select(drawn.sharp, Uint(none), found.index);
    // Only reflections are steered.
    Float steered =
        select(drawn.sharp || drawn.transmitted, Float(0.0f), found.density / max(drawn.density, Float(1e-20f)));
    drawn.weight = drawn.weight / mix(Float(1.0f), steered, share);
    return drawn;
}
