// How the cells of shading/guiding.h learn, as both C++ and GLSL. C++ reads it through guiding.h.
// Each bin counts the light that came through it, in whole numbers, so that the order of adding can't matter.

// One step of one sample.
struct Lesson {
    uint bin;      // That it left by, or `none`.
    float before;  // The brightness that it had found by then.
};

CONSTANT float counts_a_level = 16.0f;

// Light counts by its share of the pixel's `level`, and a firefly for no more than 32 samples.
SHADING uint lesson_count(In(Lesson) lesson, float brightness, float level) {
    float gain = (brightness - lesson.before) / max(level, 1e-30f);
    return lesson.bin != none && level > 0.0f && gain > 0.0f ? uint(floor(min(gain, 32.0f) * counts_a_level + 0.5f))
                                                             : 0u;
}

// A bin's neighbours count as much as it does, since a cell's points see each thing from a little elsewhere.
SHADING float blurred_count(Array(uint) counts, uint cell, uint row, uint column) {
    uint first = cell * guide_bins + row * guide_side;
    uint above = row > 0u ? first - guide_side : first;
    uint below = row + 1u < guide_side ? first + guide_side : first;
    return 0.2f * (float(AT(counts, first + column)) + float(AT(counts, above + column)) +
                   float(AT(counts, below + column)) + float(AT(counts, first + (column + 1u) % guide_side)) +
                   float(AT(counts, first + (column + guide_side - 1u) % guide_side)));
}

// Turns a cell's counts into the sums that it is sampled by. It steers paths only as far as it has seen enough light,
// and that light is uneven.
SHADING void learn_cell(Array(uint) counts, OutArray(float) sums, uint cell) {
    float total = 0.0f;
    for (uint i = 0u; i < guide_bins; ++i) total += float(AT(counts, cell * guide_bins + i));
    if (total == 0.0f) return;
    float least = (200.0f * counts_a_level + 0.15f * total) / float(guide_bins);
    uint rows = cell * guide_floats + 1u;
    float all_rows = 0.0f;
    float squares = 0.0f;
    for (uint row = 0u; row < guide_side; ++row) {
        uint columns = rows + (row + 1u) * (guide_side + 1u);
        float sum = 0.0f;
        for (uint column = 0u; column < guide_side; ++column) {
            float weight = blurred_count(counts, cell, row, column) + least;
            squares += weight * weight;
            sum += weight;
            AT(sums, columns + column + 1u) = sum;
        }
        for (uint column = 1u; column <= guide_side; ++column) AT(sums, columns + column) /= sum;
        all_rows += sum;
        AT(sums, rows + row + 1u) = all_rows;
    }
    for (uint row = 1u; row <= guide_side; ++row) AT(sums, rows + row) /= all_rows;
    AT(sums, rows - 1u) = 0.8f * smoothstep(1.3f, 1.9f, squares * float(guide_bins) / (all_rows * all_rows));
}
