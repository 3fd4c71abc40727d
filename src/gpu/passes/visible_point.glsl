// From a triangle's number at a pixel to the point that the pixel sees on it.

#include "gpu/passes/instance_point.glsl"

InstanceRecord instance_of(uint number) {
    return frame.instances.at[frame.cluster_owners.at[number / cluster_triangles]];
}

uvec3 corners_of(InstanceRecord instance, uint number) {
    return instance.triangles.at[number - instance.first_cluster * cluster_triangles];
}

HitPoint visible_point(InstanceRecord instance, uint number, ivec2 pixel) {
    Corners corners = placed_corners(instance, corners_of(instance, number));
    Aim aim = aim_at(pixel, corners.a.position, corners.b.position, corners.c.position);
    HitPoint at = point_on_instance(instance, corners, aim.barycentric);
    at.point.footprint_x = aim.footprint_x;
    at.point.footprint_y = aim.footprint_y;
    return at;
}
