// Lists the clusters that a view may see, at the detail that it needs. Each row of groups is a view.

#include "gpu/passes/target.glsl"

layout(local_size_x = 128) in;

// Whether the camera sees something nearer at every pixel that a sphere could touch.
bool is_hidden(vec3 seen, float radius) {
    float nearest = seen.z - radius;
    if (nearest <= frame.views[0].near) return false;
    uvec4 pixels = pixels_around(frame.views[0], vec2(frame.size), seen, radius);
    uint level = uint(max(findMSB(max(pixels.z - pixels.x, pixels.w - pixels.y)) - 2, 0));
    if (level >= pyramid_levels) return false;

    float nearness = is_orthographic(0u) ? frame.views[0].far - nearest : 1.0 / nearest;
    uvec4 texels = pixels >> level + 1u;
    uint first = first_of_level(frame.size, level);
    uint width = halved(frame.size, level + 1u).x;
    for (uint y = texels.y; y <= texels.w; ++y) {
        for (uint x = texels.x; x <= texels.z; ++x) {
            if (frame.pyramid.at[first + y * width + x] <= nearness * 1.0001) return false;
        }
    }
    return true;
}

bool may_show(uint view, uint owner, ClusterRecord cluster) {
    mat4x3 render_from_mesh = frame.instances.at[owner].render_from_mesh;
    float stretch = frame.instances.at[owner].stretch;
    vec3 centre = render_from_mesh * vec4(cluster.centre, 1.0);
    float radius = cluster.radius * stretch + 1e-6 * largest(abs(centre));
    View from = frame.views[view];
    bool parallel = is_orthographic(view);
    vec3 seen = in_view(from, centre);
    float tolerance = detail_tolerance(from, frame.lod_error, is_shadow, uint(target_size().y));
    if (!is_in_frustum(from, parallel, vec2(target_size()), seen, radius) ||
        !is_fine_enough(from, parallel, tolerance, render_from_mesh, stretch, cluster.own) ||
        is_fine_enough(from, parallel, tolerance, render_from_mesh, stretch, cluster.coarser))
        return false;
    if (is_shadow) return true;
    if (has_cone(frame.instances.at[owner].flags, cluster) &&
        faces_away(from, cluster, normalize(frame.instances.at[owner].normal_matrix * cluster.cone_axis), centre,
                   radius))
        return false;
    bool tests = PHASE == phase_late || (target == target_layers && has(frame.flags, frame_has_hi_z));
    return !(tests && is_hidden(seen, radius));
}

void cull(uint view, uint number) {
    uint bit = 1u << number % 32u;
    bool showed = PHASE != phase_all && has(frame.shown_bits.at[number / 32u], bit);
    if (PHASE == phase_early && !showed) return;
    uint owner = frame.cluster_owners.at[number];
    ClusterRecord cluster = frame.instances.at[owner].clusters.at[number - frame.instances.at[owner].first_cluster];
    bool shows =
        has(frame.instances.at[owner].flags, target == target_layers ? instance_see_through : instance_solid) &&
        may_show(view, owner, cluster);
    if (PHASE == phase_late && shows != showed) atomicXor(frame.shown_bits.at[number / 32u], bit);
    if (!shows || (PHASE == phase_late && showed)) return;

    atomicAdd(COUNTS.triangles, cluster.triangle_count);
    if (target == target_surfaces && frame.msaa != 0u) {
        atomicOr(frame.listed_bits.at[number / 32u], bit);
    } else {
        frame.visible_clusters.at[atomicAdd(COUNTS.clusters, 1u)] = number | view << cluster_bits;
    }
}

void main() {
    if (target == target_shadows && !has(frame.stale_cascades, 1u << gl_WorkGroupID.y)) return;
    for (uint number = gl_GlobalInvocationID.x; number < frame.cluster_count;
         number += gl_NumWorkGroups.x * gl_WorkGroupSize.x)
        cull(is_shadow ? 1u + gl_WorkGroupID.y : 0u, number);
}
