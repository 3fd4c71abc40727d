// Adds a wave's samples to the film. Each group is a block, and also finds how bright and how noisy that now is.

#include "gpu/passes/frame.glsl"
#include "gpu/trace/demodulate.glsl"
#include "gpu/trace/wave.glsl"

layout(local_size_x = block_pixels) in;

shared vec4 parts[block_pixels];

vec4 with_wave(vec4 mean, vec4 sum) {
    float count = float(frame.wave.count);
    return frame.wave.done == 0u ? sum / count
                                 : mean + (sum / count - mean) * (count / float(frame.wave.done + frame.wave.count));
}

vec4 add_to(vec4Array means, uint index, vec4 sum) { return means.at[index] = with_wave(means.at[index], sum); }

void count_lessons(uint slot, float brightness) {
    uvec4 words = LESSONS(slot);
    [[unroll]] for (uint i = 0u; i < guided_steps; ++i) {
        uint gain = lesson_count(Lesson(words[2u * i], uintBitsToFloat(words[2u * i + 1u])), brightness,
                                 load_start(slot).level);
        if (gain > 0u) atomicAdd(frame.wave.guide_counts.at[words[2u * i]], gain);
    }
}

// Gives the pixel's root brightness, its variance, whether it met anything, and 1.
vec4 gather(uint first_slot, uint index) {
    bool guided = traces(frame.job, tracing_guides);
    bool denoised = has(frame.flags, frame_is_denoised);
    Deposit sum = Deposit(vec4(0.0), vec4(0.0), 0.0, vec2(0.0));
    vec4 albedo = vec4(0.0);
    vec4 normal = vec4(0.0);
    vec4 glow = vec4(0.0);
    vec2 moments = vec2(0.0);
    uint marks = 0u;
    for (uint slot = first_slot; slot < first_slot + frame.wave.count * block_pixels; slot += block_pixels) {
        uvec4 found = FOUND(slot);
        vec3 radiance = uintBitsToFloat(found.xyz);
        add_deposit(sum, radiance, found.w, frame.job.exposure);
        if (frame.wave.done == 0u) marks |= MARKS(slot);
        if (traces(frame.job, tracing_lessons)) count_lessons(slot, average(radiance));
        if (!guided) continue;
        albedo += ALBEDO(slot);
        normal += NORMAL(slot);
        if (!denoised || found.w != layer_lit || !(average(radiance) < 1e30)) continue;
        glow += GLOW(slot);
        float level =
            min(luminance(falling_light(radiance, modulation_at(index, ALBEDO(slot).rgb, GLOW(slot).rgb))), 1e18);
        moments += vec2(level, level * level);
    }

    vec4 lit = add_to(frame.traced.lit, index, sum.lit);
    if (has(frame.flags, frame_has_unlit)) add_to(frame.traced.unlit, index, sum.unlit);
    if (guided) {
        add_to(frame.guides.albedo, index, vec4(albedo.rgb, sum.shadow));
        add_to(frame.guides.normal, index, normal);
    }
    if (denoised) add_to(frame.guides.glow, index, glow);
    if (denoised || traces(frame.job, tracing_noise)) {
        moments = with_wave(frame.guides.moments.at[index].xyxy, (denoised ? moments : sum.moments).xyxy).xy;
        frame.guides.moments.at[index] = moments;
    }
    return vec4(root_brightness(lit), shown_variance(moments), has(marks, mark_hit), 1.0);
}

void main() {
    uint slot = gl_WorkGroupID.x * block_pixels * frame.wave.count + gl_LocalInvocationID.x;
    uvec2 pixel = pixel_of(slot);
    parts[gl_LocalInvocationID.x] = in_picture(pixel) ? gather(slot, pixel.y * frame.size.x + pixel.x) : vec4(0.0);
    barrier();
    if (gl_LocalInvocationID.x != 0u) return;
    vec4 sum = vec4(0.0);
    for (uint i = 0u; i < block_pixels; ++i) sum += parts[i];
    frame.guides.levels.at[block_of(slot)] = square(sum.x / float(block_pixels));
    if (traces(frame.job, tracing_noise)) frame.guides.variances.at[block_of(slot)] = sum.y / sum.w;
    // The host's memory is far away, so only the first block to find something writes there.
    if (sum.z > 0.0 && atomicExchange(frame.wave.queues.at[0].groups.x, 1u) == 0u) frame.guides.seen.at[0] = 1u;
}
