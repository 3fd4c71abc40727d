// From a triangle's number at a pixel to the point that the pixel sees on it.

#include "gpu/passes/instance_point.glsl"

InstanceRecord instance_of(uint number) {
    return frame.instances.at[frame.cluster_owners.at[number / cluster_triangles]];
}

uvec3 corners_of(InstanceRecord instance, uint number) {
    return instance.triangles.at[number - instance.first_cluster * cluster_triangles];
}

// Where the camera's ray through a place meets a triangle's plane.
vec2 barycentric_at(vec2 place, Corners corners) {
    CameraRay ray = camera_ray(frame.views[0], place, vec2(frame.size));
    vec3 edge1 = corners.b.position - corners.a.position;
    vec3 edge2 = corners.c.position - corners.a.position;
    vec3 aside = cross(corners.a.position - ray.origin, ray.direction);
    float facing = dot(cross(edge1, edge2), ray.direction);
    return vec2(dot(aside, edge2), -dot(aside, edge1)) / (abs(facing) > 1e-36 ? facing : 1e-36);
}

HitPoint visible_point(InstanceRecord instance, uint number, ivec2 pixel) {
    Corners corners = placed_corners(instance, corners_of(instance, number));
    vec2 place = vec2(pixel) + 0.5 + frame.jitter;
    vec2 exact = barycentric_at(place, corners);

    // Snapping may have given the pixel to a triangle that its ray just misses.
    vec2 barycentric = clamp(exact, 0.0, 1.0);
    HitPoint at = point_on_instance(instance, corners, barycentric / max(barycentric.x + barycentric.y, 1.0));
    at.point.footprint_x = barycentric_at(place + vec2(frame.blur, 0.0), corners) - exact;
    at.point.footprint_y = barycentric_at(place + vec2(0.0, frame.blur), corners) - exact;
    return at;
}
