// Lists the clusters that a view may see, at the detail that it needs. Each row of groups is a view.

#include "gpu/passes/target.glsl"

layout(local_size_x = 128) in;

// The length within a sphere that the view may get wrong: `lod_error` pixels, or half that in a shadow's texels.
float tolerance(uint view, mat4x3 render_from_mesh, float stretch, DetailRecord detail) {
    vec2 half_size = frame.views[view].half_size;
    precise float pixels = frame.lod_error * half_size.y * (is_shadow ? 1.0 : 2.0) / float(target_size().y);
    if (is_orthographic(view)) return pixels;
    precise float away =
        distance(render_from_mesh * vec4(detail.centre, 1.0), frame.views[view].position) - detail.radius * stretch;
    precise float allowed = pixels * max(away, 0.0) * inversesqrt(1.0 + dot(half_size, half_size));
    return allowed;
}

bool is_fine_enough(uint view, mat4x3 render_from_mesh, float stretch, DetailRecord detail) {
    return detail.error < far_away && detail.error * stretch <= tolerance(view, render_from_mesh, stretch, detail);
}

bool is_in_frustum(uint view, vec3 seen, float radius) {
    if (seen.z + radius < frame.views[view].near || seen.z - radius > frame.views[view].far) return false;
    // Jitter moves the picture by less than two pixels.
    vec2 half_size = frame.views[view].half_size * (1.0 + 4.0 / vec2(target_size()));
    vec2 outside = is_orthographic(view)
                       ? abs(seen.xy) - half_size
                       : (abs(seen.xy) - half_size * seen.z) * inversesqrt(1.0 + half_size * half_size);
    return max(outside.x, outside.y) <= radius;
}

bool faces_away(uint owner, ClusterRecord cluster, vec3 centre, float radius) {
    const uint has_cone = instance_single_sided | instance_keeps_angles;
    if ((frame.instances.at[owner].flags & has_cone) != has_cone || cluster.cone_cutoff >= 1.0) return false;
    vec3 axis = normalize(frame.instances.at[owner].normal_matrix * cluster.cone_axis);
    if (is_orthographic(0u)) return dot(frame.views[0].forward, axis) >= cluster.cone_cutoff + 1e-3;
    vec3 offset = centre - frame.views[0].position;
    return dot(offset, axis) >= (cluster.cone_cutoff + 1e-3) * (length(offset) + radius) + radius;
}

// Whether the camera sees something nearer at every pixel that a sphere could touch.
bool is_hidden(vec3 seen, float radius) {
    float nearest = seen.z - radius;
    if (nearest <= frame.views[0].near) return false;
    vec4 box = vec4(seen.xy - radius, seen.xy + radius);
    if (!is_orthographic(0u)) {
        box =
            vec4(min(box.xy / nearest, box.xy / (seen.z + radius)), max(box.zw / nearest, box.zw / (seen.z + radius)));
    }
    vec4 size = vec2(frame.size).xyxy;
    uvec4 pixels = uvec4(clamp((box / frame.views[0].half_size.xyxy + 1.0) * 0.5 * size + vec4(-2.0, -2.0, 2.0, 2.0),
                               vec4(0.0), size - 1.0));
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
    vec3 seen = in_view(view, centre);
    if (!is_in_frustum(view, seen, radius) || !is_fine_enough(view, render_from_mesh, stretch, cluster.own) ||
        is_fine_enough(view, render_from_mesh, stretch, cluster.coarser))
        return false;
    if (is_shadow) return true;
    bool tests = PHASE == phase_late || (target == target_layers && has(frame.flags, frame_has_hi_z));
    return !faces_away(owner, cluster, centre, radius) && !(tests && is_hidden(seen, radius));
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
