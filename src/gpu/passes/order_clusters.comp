// Turns a bit for each cluster into a list and a draw command. The list is in order, so that the hardware settles ties
// in depth the same way every time. It reads the shown bits if the argument is 1, and else the listed ones.

#include "gpu/passes/frame.glsl"

layout(local_size_x = 128) in;

shared uint counts[gl_WorkGroupSize.x];

void main() {
    uintArray bits = arguments.x == 1u ? frame.shown_bits : frame.listed_bits;
    uint words = (frame.cluster_count + 31u) / 32u;
    uint each = (words + gl_WorkGroupSize.x - 1u) / gl_WorkGroupSize.x;
    uint first = min(gl_LocalInvocationID.x * each, words);
    uint end = min(first + each, words);
    uint count = 0u;
    for (uint word = first; word < end; ++word) count += uint(bitCount(bits.at[word]));
    counts[gl_LocalInvocationID.x] = count;
    barrier();

    uint next = 0u;
    for (uint i = 0u; i < gl_LocalInvocationID.x; ++i) next += counts[i];
    for (uint word = first; word < end; ++word) {
        for (uint left = bits.at[word]; left != 0u; left &= left - 1u)
            frame.visible_clusters.at[next++] = 32u * word + uint(findLSB(left));
    }
    if (gl_LocalInvocationID.x == gl_WorkGroupSize.x - 1u)
        frame.draw_command.at[0] = uvec4(3u * cluster_triangles, next, 0u, 0u);
}
