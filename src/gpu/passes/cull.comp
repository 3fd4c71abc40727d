// Lists the clusters that a view may see. Each row of groups is a view.

#include "gpu/passes/target.glsl"

layout(local_size_x = 128) in;

bool may_see(uint view, InstanceRecord instance, ClusterRecord cluster) {
    vec3 centre = instance.render_from_mesh * vec4(cluster.centre, 1.0);
    float radius = cluster.radius * instance.stretch + 1e-6 * largest(abs(centre));
    vec3 seen = in_view(view, centre);
    if (seen.z + radius < frame.views[view].near || seen.z - radius > frame.views[view].far) return false;

    // Jitter moves the picture by less than two pixels.
    vec2 half_size = frame.views[view].half_size * (1.0 + 4.0 / vec2(target_size()));
    vec2 outside = is_orthographic(view)
                       ? abs(seen.xy) - half_size
                       : (abs(seen.xy) - half_size * seen.z) * inversesqrt(1.0 + half_size * half_size);
    if (max(outside.x, outside.y) > radius) return false;

    const uint has_cone = instance_single_sided | instance_keeps_angles;
    if (is_shadow || (instance.flags & has_cone) != has_cone || cluster.cone_cutoff >= 1.0) return true;
    vec3 axis = normalize(instance.normal_matrix * cluster.cone_axis);
    if (is_orthographic(view)) return dot(frame.views[view].forward, axis) < cluster.cone_cutoff + 1e-3;
    return dot(centre - frame.views[view].position, axis) <
           (cluster.cone_cutoff + 1e-3) * (length(seen) + radius) + radius;
}

void main() {
    uint view = is_shadow ? 1u + gl_WorkGroupID.y : 0u;
    if (target == target_shadows && !has(frame.stale_cascades, 1u << gl_WorkGroupID.y)) return;
    for (uint number = gl_GlobalInvocationID.x; number < frame.cluster_count;
         number += gl_NumWorkGroups.x * gl_WorkGroupSize.x) {
        InstanceRecord instance = frame.instances.at[frame.cluster_owners.at[number]];
        if (!has(instance.flags, target == target_layers ? instance_see_through : instance_solid)) continue;
        uint own = number - instance.first_cluster;
        if (!may_see(view, instance, instance.clusters.at[own])) continue;
        frame.visible_clusters.at[atomicAdd(COUNTS.clusters, 1u)] = number | view << cluster_bits;
        atomicAdd(COUNTS.triangles, min(cluster_triangles, instance.triangle_count - own * cluster_triangles));
    }
}
