// Which of the triangles on a ray's way stop it.

// The single-sided faces that a ray goes through.
//
// The camera sees through their backs, and so into rooms and outline shells that no light could enter. A sample that
// has looked in that way sees a cutaway: its later rays leave through any face that is turned away from the camera.
// A solid still stops them, since they meet its other side from behind, and so does a face that is sampled as a light.
CONSTANT uint skip_backs = 1u;
CONSTANT uint skip_averted_backs = 2u;  // Of the faces that are turned away from the camera.
CONSTANT uint skip_averted_fronts = 4u;

SHADING Mask is_single_sided(Uint material_flags) {
    return !has(material_flags, material_double_sided | material_volume);
}

// `normal` points to the face's front, and has any length.
SHADING Mask is_skipped(In(View) view, Uint skip, Vec3 point, Vec3 direction, Vec3 normal, Mask is_light) {
    Mask from_behind = dot(normal, direction) > 0.0f;
    Vec3 sight = view.orthographic != 0u ? Vec3(view.forward) : point - Vec3(view.position);
    Mask averted =
        (from_behind && has(skip, skip_averted_backs)) || (!from_behind && !is_light && has(skip, skip_averted_fronts));
    return (has(skip, skip_backs) && from_behind) || (!has(skip, skip_backs) && averted && dot(normal, sight) > 0.0f);
}

// Whether a ray went through a solid face before its hit. Two faces that lie back to back are one wall, with no inside.
SHADING Mask went_inside(Float first_skipped, Float distance) { return first_skipped < 0.9999f * distance; }

// For a face that stops `share` of the rays. The number is tied to the triangle, so it gives the same answer however
// often a BVH offers that one.
SHADING Mask happens_to_stop(In(Sequence) sequence, Uint dimension, Uint part, Uint triangle, Float share) {
    return random_1d(sequence, hash(hash(part * 4099u + dimension) + triangle)) < share;
}
