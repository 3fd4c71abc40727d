// Turns what each guiding cell has counted into the sums that it is sampled by.

#include "gpu/passes/frame.glsl"

layout(local_size_x = 32) in;

void main() { learn_cell(frame.wave.guide_counts, frame.job.guide_sums, gl_GlobalInvocationID.x); }
