// A layer of volumetric clouds under a sheet of cirrus, lit by the brightest sun and by the sky, as both C++ and GLSL.
// C++ reads it through clouds.h. Lengths are in kilometres.

struct CloudRecord {
    vec3 eye;  // Among the clouds, which the wind carries past it.
    float coverage;
    float density;
    float base;
    float thickness;
    float cirrus;
    uint steps;  // 0 if there are none.
};

CONSTANT float cirrus_height = 9.0f;
CONSTANT float cloud_horizon = 45.0f;  // They fade into the haze on the way to this distance.

// From 0 to 65535, at the corners of a square.
SHADING vec4 lattice_values(uint first) {
    uvec4 bits = (first + uvec4(0u, 1u, 1619u, 1620u)) * 0x9e3779b9u;
    return vec4((bits ^ bits >> 15u) * 0x2c1b3c6du >> 16u);
}

// Smooth noise from 0 to 1, with features about one unit wide.
SHADING float smooth_noise(vec3 point) {
    vec3 cell = floor(point);
    vec3 share = smoothstep(0.0f, 1.0f, point - cell);
    uint first = uint(int(cell.x)) + 1619u * uint(int(cell.y)) + 31337u * uint(int(cell.z));
    vec4 square = mix(lattice_values(first), lattice_values(first + 31337u), share.z);
    vec2 line = mix(vec2(square.x, square.y), vec2(square.z, square.w), share.y);
    return mix(line.x, line.y, share.x) / 65535.0f;
}

// Each octave is turned, so that the lattices don't line up. Those that are left out count as their mean.
SHADING float billows(vec3 point, int octaves) {
    const mat3 next = 2.3f * mat3(0.36f, 0.48f, -0.8f, -0.8f, 0.6f, 0.0f, 0.48f, 0.64f, 0.6f);
    float sum = 0.5f;
    float weight = 0.55f;
    for (int i = 0; i < octaves; ++i, weight *= 0.5f, point = next * point)
        sum += weight * (smooth_noise(point) - 0.5f);
    return sum;
}

// Extinction per kilometre. Clouds have flat bases and narrow toward their tops.
SHADING float cloud_at(In(CloudRecord) clouds, vec3 point, int octaves) {
    float height = (point.y - clouds.base) / clouds.thickness;
    if (height <= 0.0f || height >= 1.0f) return 0.0f;
    // The noise is spread about as a logistic curve is.
    float threshold = 0.58f - 0.075f * log((clouds.coverage + 1e-3f) / (1.001f - clouds.coverage));
    float excess = billows(point * vec3(0.55f, 0.7f, 0.55f), octaves) - threshold - 0.22f * height * height;
    return 30.0f * clouds.density * saturate(12.0f * excess) * smoothstep(0.0f, 0.08f, height) *
           (1.0f - smoothstep(0.8f, 1.0f, height));
}

// The sun's light that a point sends on, for each lux. What has been scattered many times diffuses deep into a cloud,
// and leaves it every way.
SHADING float sun_scattered(In(CloudRecord) clouds, vec3 point, vec3 to_sun, float cosine) {
    float depth = 0.0f;
    float stride = 0.05f * clouds.thickness;
    for (int i = 0; i < 4; ++i, stride *= 2.2f) {
        depth += stride * cloud_at(clouds, point + to_sun * (0.5f * stride), 3);
        point += to_sun * stride;
    }
    float phase = mix(henyey_greenstein(cosine, 0.7f), henyey_greenstein(cosine, -0.2f), 0.5f);
    return phase * exp(-depth) + 0.24f / (1.0f + 0.3f * depth);
}

// An offset for each cell of a picture: Jimenez's interleaved gradient noise, which a blur over few pixels evens out.
SHADING float cloud_offset(vec2 cell) { return fract(52.9829189f * fract(dot(cell, vec2(0.06711056f, 0.00583715f)))); }

// Their light, and in w the share of the backdrop that shows through. `offset` is from 0 to 1, and moves the steps.
SHADING vec4 look_at_clouds(In(CloudRecord) clouds, SunRecord sun, vec3 direction, vec3 sky_light, float offset) {
    sun.illuminance *= smoothstep(-0.1f, 0.05f, sun.to_sun.y);
    float cosine = dot(direction, sun.to_sun);
    float rise = sign_of(direction.y) * max(abs(direction.y), 1e-4f);
    vec2 ends = (clouds.base + vec2(0.0f, clouds.thickness) - clouds.eye.y) / rise;
    float first = max(min(ends.x, ends.y), 0.0f);
    float last = min(min(max(ends.x, ends.y), cloud_horizon), first + 8.0f * clouds.thickness);
    float stride = (last - first) / float(clouds.steps);

    vec4 cover = vec4(0.0f, 0.0f, 0.0f, 1.0f);
    for (uint i = 0u; i < clouds.steps && stride > 0.0f && clouds.coverage > 0.0f && cover.w > 0.005f; ++i) {
        vec3 point = clouds.eye + direction * (first + (float(i) + offset) * stride);
        float stopped = cover.w * (1.0f - exp(-cloud_at(clouds, point, 5) * stride));
        if (stopped == 0.0f) continue;
        float height = (point.y - clouds.base) / clouds.thickness;
        vec3 light =
            sun.illuminance * sun_scattered(clouds, point, sun.to_sun, cosine) + sky_light * mix(0.55f, 1.0f, height);
        cover += vec4(light, -1.0f) * stopped;
    }
    cover = mix(cover, vec4(0.0f, 0.0f, 0.0f, 1.0f), smoothstep(0.1f, 1.0f, first / cloud_horizon));

    float away = (cirrus_height - clouds.eye.y) / rise;
    if (away > 0.0f && clouds.cirrus > 0.0f) {
        vec2 place = vec2(clouds.eye.x, clouds.eye.z) + vec2(direction.x, direction.z) * away;
        place += 5.0f * smooth_noise(vec3(0.09f * place, 7.0f));
        float streaks =
            billows(vec3(place * vec2(0.09f, 0.55f), 3.5f), 5) + 0.5f * smooth_noise(vec3(0.06f * place, 11.0f));
        float stopped = 0.55f * cover.w * smoothstep(0.0f, 0.6f, streaks - mix(1.05f, 0.4f, clouds.cirrus)) *
                        (1.0f - smoothstep(0.1f, 1.0f, away / (4.0f * cloud_horizon)));
        cover += vec4(sun.illuminance * (0.15f + 0.5f * henyey_greenstein(cosine, 0.6f)) + sky_light, -1.0f) * stopped;
    }
    return cover;
}
