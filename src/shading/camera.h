// Rays from a camera.

struct CameraRay {
    Vec3 origin;  // On the plane through the camera's position.
    Vec3 direction;
    Float length_per_depth;
};

// `place` is in pixels from the top left corner of a picture of `size`.
SHADING CameraRay camera_ray(In(View) view, Vec2 place, Vec2 size) {
    Vec2 spot = (place / size * 2.0f - Vec2(1.0f)) * Vec2(view.half_size);
    Vec3 aside = Vec3(view.right) * spot.x - Vec3(view.up) * spot.y;
    if (view.orthographic != 0u) return CameraRay(Vec3(view.position) + aside, Vec3(view.forward), Float(1.0f));
    Vec3 through = Vec3(view.forward) + aside;
    return CameraRay(Vec3(view.position), normalize(through), length(through));
}

// The ray from a point on a thin lens that meets `ray` at the depth `focus`.
SHADING CameraRay through_lens(In(View) view, In(CameraRay) ray, Vec2 on_lens, float focus) {
    Vec3 aside = Vec3(view.right) * on_lens.x + Vec3(view.up) * on_lens.y;
    Vec3 through = ray.direction * ray.length_per_depth - aside / focus;
    return CameraRay(ray.origin + aside, normalize(through), length(through));
}

// An offset from a pixel's centre, under a tent that reaches its neighbours' centres.
SHADING Float tent_offset(Float u) {
    return select(u < 0.5f, sqrt(2.0f * u) - 1.0f, 1.0f - safe_sqrt(2.0f - 2.0f * u));
}
