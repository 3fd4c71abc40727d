// Morphs and skins meshes, and then bounds their clusters anew. Each row of groups is a mesh, from the argument on.

#include "gpu/passes/frame.glsl"

layout(constant_id = 0) const uint bounds_clusters = 0u;
layout(local_size_x = 64) in;

void move_vertex(DeformJob job, uint index) {
    VertexRecord vertex = job.rest_vertices.at[index];
    VertexExtraRecord extra = no_extras;
    if (index < job.extra_count) extra = job.rest_extras.at[index];
    deform_vertex(job.deform, index, vertex, extra);
    job.vertices.at[index] = vertex;
    if (index < job.extra_count) job.extras.at[index] = extra;
}

void bound_cluster(DeformJob job, uint index) {
    ClusterRecord cluster = job.rest_clusters.at[index];
    vec3 low = vec3(1e38);
    vec3 high = -low;
    for (uint i = 0u; i < 3u * cluster.triangle_count; ++i) {
        vec3 position = job.vertices.at[job.triangles.at[index * cluster_triangles + i / 3u][i % 3u]].position;
        low = min(low, position);
        high = max(high, position);
    }
    cluster.centre = 0.5 * (low + high);
    cluster.radius = 0.5 * distance(low, high);
    cluster.cone_cutoff = 1.0;
    job.clusters.at[index] = cluster;
}

void main() {
    DeformJob job = frame.deform_jobs.at[arguments.x + gl_WorkGroupID.y];
    for (uint i = gl_GlobalInvocationID.x; i < (bounds_clusters != 0u ? job.cluster_count : job.vertex_count);
         i += gl_NumWorkGroups.x * gl_WorkGroupSize.x) {
        if (bounds_clusters != 0u) {
            bound_cluster(job, i);
        } else {
            move_vertex(job, i);
        }
    }
}
