// Fog that thins exponentially with height, lit by the sun and the environment.

const float endless = 1e9;

// Its light along a ray of the camera that ends at `reach`, and in w the share that it lets through.
vec4 fog_along(CameraRay ray, float reach) {
    // The density is integrated from the ray's lower end, so that nothing overflows.
    float rise = abs(ray.direction.y) * reach / frame.fog.height;
    float lowest = (ray.origin.y + min(ray.direction.y * reach, 0.0) - frame.fog.base) / frame.fog.height;
    float mean = rise < 1e-3 ? 1.0 : (1.0 - exp(-rise)) / rise;
    float clear = exp(-frame.fog.density * exp(min(-lowest, 30.0)) * (reach * mean));
    SunRecord sun = brightest_sun();
    vec3 light = mean_environment() + sun.illuminance * henyey_greenstein(dot(ray.direction, sun.to_sun), 0.4);
    return vec4(frame.fog.colour * light * (1.0 - clear), clear);
}
