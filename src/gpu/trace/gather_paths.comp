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

// Gives the pixel's root brightness, its variance, whether it met anything, and 1.
vec4 gather(uint first_slot, uint index) {
    bool guided = traces(frame.job, tracing_guides);
    bool denoised = has(frame.flags, frame_is_denoised);
    Deposit sum = Deposit(vec4(0.0), vec4(0.0), 0.0, vec2(0.0));
    GuideRecord guides = GuideRecord(vec3(0.0), vec3(0.0), vec3(0.0));
    vec2 moments = vec2(0.0);
    uint marks = 0u;
    for (uint i = 0u; i < frame.wave.count; ++i) {
        SampleRecord own = frame.wave.samples.at[first_slot + i * block_pixels];
        add_deposit(sum, own.radiance, own.layer, frame.job.exposure);
        marks |= own.marks;
        if (!guided) continue;
        GuideRecord guide = frame.wave.guides.at[first_slot + i * block_pixels];
        guides.albedo += guide.albedo;
        guides.normal += guide.normal;
        if (!denoised || own.layer != layer_lit || !(average(own.radiance) < 1e30)) continue;
        guides.glow += guide.glow;
        float level = min(luminance(falling_light(own.radiance, modulation_at(index, guide.albedo, guide.glow))), 1e18);
        moments += vec2(level, level * level);
    }

    vec4 lit = add_to(frame.traced.lit, index, sum.lit);
    if (has(frame.flags, frame_has_unlit)) add_to(frame.traced.unlit, index, sum.unlit);
    if (guided) {
        add_to(frame.guides.albedo, index, vec4(guides.albedo, sum.shadow));
        add_to(frame.guides.normal, index, vec4(guides.normal, 0.0));
    }
    if (denoised) add_to(frame.guides.glow, index, vec4(guides.glow, 0.0));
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
