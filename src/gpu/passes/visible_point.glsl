// From a triangle's number at a pixel to the point that the pixel sees on it.

InstanceRecord instance_of(uint number) {
    return frame.instances.at[frame.cluster_owners.at[number / cluster_triangles]];
}

uvec3 corners_of(InstanceRecord instance, uint number) {
    return instance.triangles.at[number - instance.first_cluster * cluster_triangles];
}

VertexRecord placed_vertex(InstanceRecord instance, uint index) {
    VertexRecord vertex = instance.vertices.at[index];
    return VertexRecord(instance.render_from_mesh * vec4(vertex.position, 1.0),
                        unit_or(instance.normal_matrix * vertex.normal, vec3(0.0)), vertex.uv);
}

// Where a ray meets a triangle's plane.
vec2 barycentric_of(CameraRay ray, vec3 corner, vec3 edge1, vec3 edge2) {
    vec3 aside = cross(corner - ray.origin, ray.direction);
    float facing = dot(cross(edge1, edge2), ray.direction);
    return vec2(dot(aside, edge2), -dot(aside, edge1)) / (abs(facing) > 1e-36 ? facing : 1e-36);
}

SurfacePoint visible_point(InstanceRecord instance, uint number, vec2 place) {
    uvec3 corners = corners_of(instance, number);
    VertexRecord a = placed_vertex(instance, corners.x);
    VertexRecord b = placed_vertex(instance, corners.y);
    VertexRecord c = placed_vertex(instance, corners.z);
    vec3 edge1 = b.position - a.position;
    vec3 edge2 = c.position - a.position;
    vec2 size = vec2(frame.size);
    vec2 exact = barycentric_of(camera_ray(frame.views[0], place, size), a.position, edge1, edge2);

    // Snapping may have given the pixel to a triangle that its ray just misses.
    vec2 barycentric = clamp(exact, 0.0, 1.0);
    barycentric /= max(barycentric.x + barycentric.y, 1.0);
    SurfacePoint point = point_on_triangle(a, b, c, barycentric, instance.winding);
    point.footprint_x =
        barycentric_of(camera_ray(frame.views[0], place + vec2(frame.blur, 0.0), size), a.position, edge1, edge2) -
        exact;
    point.footprint_y =
        barycentric_of(camera_ray(frame.views[0], place + vec2(0.0, frame.blur), size), a.position, edge1, edge2) -
        exact;
    if (has(instance.flags, instance_has_extras)) {
        add_extras(point, instance.extras.at[corners.x], instance.extras.at[corners.y], instance.extras.at[corners.z],
                   barycentric);
        point.tangent = vec4(instance.render_from_mesh * vec4(point.tangent.xyz, 0.0) / instance.stretch,
                             point.tangent.w * instance.winding);
    }
    return point;
}
