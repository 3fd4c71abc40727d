// A corner of a listed cluster's triangle, for the prepass and for the shading pass.

#include "gpu/passes/frame.glsl"
#include "gpu/passes/corner.glsl"

invariant gl_Position;

// The triangle's number, the material of a cut-out or `none`, and 1 or 2 if only the clockwise or the other side shows.
layout(location = 0) flat out uvec3 triangle;
layout(location = 1) out vec3 paint;
layout(location = 2) out vec3 shares_and_depth;
layout(location = 3) centroid out float covered_depth;

void main() {
    uint cluster = frame.visible_clusters.at[gl_InstanceIndex];
    uint owner = frame.cluster_owners.at[cluster];
    uint flags = frame.instances.at[owner].flags;
    uint number = cluster * cluster_triangles + uint(gl_VertexIndex / 3);
    int which = gl_VertexIndex % 3;
    uint index = frame.instances.at[owner]
                     .triangles.at[number - frame.instances.at[owner].first_cluster * cluster_triangles][which];
    bool parallel = frame.views[0].orthographic != 0u;
    Corner corner = load_corner(0u, parallel, owner, index, has(flags, instance_cut_out));

    triangle = uvec3(number, has(flags, instance_cut_out) ? frame.instances.at[owner].material : none,
                     !has(flags, instance_single_sided)        ? 0u
                     : frame.instances.at[owner].winding < 0.0 ? 1u
                                                               : 2u);
    paint = corner.paint;
    shares_and_depth = vec3(which == 1, which == 2, corner.clip.z);
    covered_depth = corner.clip.z;
    // Depth runs from 1 at the near plane to 0 at the far one, where floats are densest.
    float near = frame.views[0].near;
    float far = frame.views[0].far;
    gl_Position = vec4(corner.clip.xy - 2.0 * frame.jitter / vec2(frame.size) * corner.clip.w,
                       (far - corner.clip.z) / (far - near) * (parallel ? 1.0 : near), corner.clip.w);
}
