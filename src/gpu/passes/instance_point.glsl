// From a triangle of an instance to a point on it.

struct Corners {
    uvec3 indices;
    VertexRecord a;  // In render space.
    VertexRecord b;
    VertexRecord c;
};

VertexRecord placed_vertex(InstanceRecord instance, uint index) {
    VertexRecord vertex = instance.vertices.at[index];
    return VertexRecord(instance.render_from_mesh * vec4(vertex.position, 1.0),
                        unit_or(instance.normal_matrix * vertex.normal, vec3(0.0)), vertex.uv);
}

Corners placed_corners(InstanceRecord instance, uvec3 indices) {
    return Corners(indices, placed_vertex(instance, indices.x), placed_vertex(instance, indices.y),
                   placed_vertex(instance, indices.z));
}

// It has no trail.
HitPoint point_on_instance(InstanceRecord instance, Corners corners, vec2 barycentric) {
    SurfacePoint point = point_on_triangle(corners.a, corners.b, corners.c, barycentric, instance.winding);
    if (has(instance.flags, instance_has_extras)) {
        add_extras(point, instance.extras.at[corners.indices.x], instance.extras.at[corners.indices.y],
                   instance.extras.at[corners.indices.z], barycentric);
        point.tangent = vec4(instance.render_from_mesh * vec4(point.tangent.xyz, 0.0) / instance.stretch,
                             point.tangent.w * instance.winding);
    }
    vec3 origin = instance.render_from_mesh[3];
    float margin = surface_margin(point.position, point.edge1, point.edge2, point.face_normal) +
                   placement_margin(origin, distance(point.position, origin));
    return HitPoint(point, frame.tables.materials.at[instance.material], margin,
                    bulge(point, corners.a, corners.b, corners.c, barycentric), none);
}

HitPoint point_at_hit(HitRecord hit) {
    InstanceRecord instance = frame.instances.at[hit.part];
    return point_on_instance(instance, placed_corners(instance, instance.source_triangles.at[hit.triangle]),
                             hit.barycentric);
}

// From where a point is to where it was in the frame before.
vec3 way_back(InstanceRecord instance, uvec3 indices, vec2 barycentric) {
    mat3 ways;
    [[unroll]] for (int i = 0; i < 3; ++i) {
        ways[i] = instance.earlier_from_mesh * vec4(instance.earlier_vertices.at[indices[i]].position, 1.0) -
                  instance.render_from_mesh * vec4(instance.vertices.at[indices[i]].position, 1.0);
    }
    return ways * vec3(1.0 - barycentric.x - barycentric.y, barycentric);
}
