// A layer of volumetric clouds under a sheet of cirrus, lit by the brightest sun and by the sky. Lengths are in
// kilometres.

const float cirrus_height = 9.0;
const float cloud_horizon = 45.0;  // They fade into the haze on the way to this distance.

// Smooth noise from 0 to 1, with features about one unit wide.
float noise(vec3 point) {
    vec3 cell = floor(point);
    vec3 share = smoothstep(0.0, 1.0, point - cell);
    uint first = uint(int(cell.x)) + 1619u * uint(int(cell.y)) + 31337u * uint(int(cell.z));
    vec4 values[2];
    [[unroll]] for (uint z = 0u; z < 2u; ++z) {
        uvec4 bits = (first + 31337u * z + uvec4(0u, 1u, 1619u, 1620u)) * 0x9e3779b9u;
        values[z] = vec4((bits ^ bits >> 15u) * 0x2c1b3c6du >> 16u);
    }
    vec4 square = mix(values[0], values[1], share.z);
    vec2 line = mix(square.xy, square.zw, share.y);
    return mix(line.x, line.y, share.x) / 65535.0;
}

// Each octave is turned, so that the lattices don't line up. Those that are left out count as their mean.
float billows(vec3 point, int octaves) {
    const mat3 next = 2.3 * mat3(0.36, 0.48, -0.8, -0.8, 0.6, 0.0, 0.48, 0.64, 0.6);
    float sum = 0.5;
    float weight = 0.55;
    for (int i = 0; i < octaves; ++i, weight *= 0.5, point = next * point) sum += weight * (noise(point) - 0.5);
    return sum;
}

// Extinction per kilometre. Clouds have flat bases and narrow toward their tops.
float cloud_at(vec3 point, int octaves) {
    float height = (point.y - frame.clouds.base) / frame.clouds.thickness;
    if (height <= 0.0 || height >= 1.0) return 0.0;
    // The noise is spread about as a logistic curve is.
    float threshold = 0.58 - 0.075 * log((frame.clouds.coverage + 1e-3) / (1.001 - frame.clouds.coverage));
    float excess = billows(point * vec3(0.55, 0.7, 0.55), octaves) - threshold - 0.22 * height * height;
    return 30.0 * frame.clouds.density * saturate(12.0 * excess) * smoothstep(0.0, 0.08, height) *
           (1.0 - smoothstep(0.8, 1.0, height));
}

float henyey_greenstein(float cosine, float g) {
    return (1.0 - g * g) / (4.0 * pi * pow(1.0 + g * g - 2.0 * g * cosine, 1.5));
}

SunRecord brightest_sun() {
    return frame.tables.sun_count > 0u ? frame.tables.suns.at[0] : SunRecord(vec3(0.0, 1.0, 0.0), vec3(0.0));
}

// The sun's light that a point sends on, for each lux. What has been scattered many times diffuses deep into a cloud,
// and leaves it every way.
float sun_scattered(vec3 point, vec3 to_sun, float cosine) {
    float depth = 0.0;
    float stride = 0.05 * frame.clouds.thickness;
    for (int i = 0; i < 4; ++i, stride *= 2.2) {
        depth += stride * cloud_at(point + to_sun * (0.5 * stride), 3);
        point += to_sun * stride;
    }
    float phase = mix(henyey_greenstein(cosine, 0.7), henyey_greenstein(cosine, -0.2), 0.5);
    return phase * exp(-depth) + 0.24 / (1.0 + 0.3 * depth);
}

// Their light, and in w the share of the backdrop that shows through. `offset` is from 0 to 1, and moves the steps.
vec4 look_at_clouds(vec3 direction, vec3 sky_light, float offset) {
    SunRecord sun = brightest_sun();
    sun.illuminance *= smoothstep(-0.1, 0.05, sun.to_sun.y);
    float cosine = dot(direction, sun.to_sun);
    float rise = sign_of(direction.y) * max(abs(direction.y), 1e-4);
    vec2 ends = (frame.clouds.base + vec2(0.0, frame.clouds.thickness) - frame.clouds.eye.y) / rise;
    float first = max(min(ends.x, ends.y), 0.0);
    float last = min(min(max(ends.x, ends.y), cloud_horizon), first + 8.0 * frame.clouds.thickness);
    float stride = (last - first) / float(frame.clouds.steps);

    vec4 cover = vec4(0.0, 0.0, 0.0, 1.0);
    for (uint i = 0u; i < frame.clouds.steps && stride > 0.0 && frame.clouds.coverage > 0.0 && cover.w > 0.005; ++i) {
        vec3 point = frame.clouds.eye + direction * (first + (float(i) + offset) * stride);
        float stopped = cover.w * (1.0 - exp(-cloud_at(point, 5) * stride));
        if (stopped == 0.0) continue;
        float height = (point.y - frame.clouds.base) / frame.clouds.thickness;
        vec3 light = sun.illuminance * sun_scattered(point, sun.to_sun, cosine) + sky_light * mix(0.55, 1.0, height);
        cover += vec4(light, -1.0) * stopped;
    }
    cover = mix(cover, vec4(0.0, 0.0, 0.0, 1.0), smoothstep(0.1, 1.0, first / cloud_horizon));

    float away = (cirrus_height - frame.clouds.eye.y) / rise;
    if (away > 0.0 && frame.clouds.cirrus > 0.0) {
        vec2 place = frame.clouds.eye.xz + direction.xz * away;
        place += 5.0 * noise(vec3(0.09 * place, 7.0));
        float streaks = billows(vec3(place * vec2(0.09, 0.55), 3.5), 5) + 0.5 * noise(vec3(0.06 * place, 11.0));
        float stopped = 0.55 * cover.w * smoothstep(0.0, 0.6, streaks - mix(1.05, 0.4, frame.clouds.cirrus)) *
                        (1.0 - smoothstep(0.1, 1.0, away / (4.0 * cloud_horizon)));
        cover += vec4(sun.illuminance * (0.15 + 0.5 * henyey_greenstein(cosine, 0.6)) + sky_light, -1.0) * stopped;
    }
    return cover;
}
