// Where hybrid mode's rays begin. The shader has included visible_point.glsl.

// The solid surface at a pixel. Its normals are on the side that is seen.
struct Footing {
    vec3 position;
    vec3 face_normal;
    vec3 normal;
    float lift;  // Clear of the true mesh, which a simpler one may lie under.
    float curve;
    bool translucent;
};

Footing footing_at(ivec2 pixel) {
    uint number = unpackUint2x32(frame.surfaces.at[index_of(pixel)]).x;
    HitPoint at = visible_point(instance_of(number), number, pixel);
    float side = sign_of(dot(at.point.face_normal, to_eye_from(at.point.position)));
    return Footing(at.point.position, at.point.face_normal * side, at.point.normal * side,
                   at.margin + frame.lod_error * pixel_size_at(depth_of(at.point.position)), max(at.bulge * side, 0.0),
                   has(at.material.flags, material_translucent));
}

Sequence sequence_at(ivec2 pixel) {
    return start_sequence(uint(pixel.y) << 16u | uint(pixel.x), frame.sample_number, 0u);
}
