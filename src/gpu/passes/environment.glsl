// The environment, and the reflection probes. The shader has included screen.glsl.

#include "render/raster/text/environment.h"

// The mean radiance over a lobe from the reflection probes around a point, premultiplied by the share that they take.
vec4 glossy_probes(vec3 position, vec3 axis, float alpha) {
    vec4 sum = vec4(0.0);
    if (frame.reflection_probe_count == 0u) return sum;
    for (uint i = 0u; i < frame.reflection_probe_count && sum.w < 1.0; ++i) {
        ReflectionProbeRecord probe = frame.reflection_probes.at[i];
        float weight = volume_weight(probe.volume, position) * (1.0 - sum.w);
        if (weight == 0.0) continue;
        vec3 seen = probe.parallax != 0u ? volume_exit(probe.volume, position, axis) : axis;
        sum += vec4(glossy_panorama(probe.panorama, unit_or(seen, axis), alpha), 1.0) * weight;
    }
    return sum;
}

// One of Hammersley's set.
vec2 even_point(uint index, uint count) {
    return vec2(float(index) / float(count), unit_from_reversed(index)) + 0.5 / float(count);
}
