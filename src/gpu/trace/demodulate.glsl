// The live denoiser blurs only the light that falls on things, so that their textures and their own glow stay sharp.

vec3 modulation(vec3 albedo) { return albedo + 0.02; }
vec3 falling_light(vec3 radiance, vec3 glow, vec3 albedo) { return max(radiance - glow, 0.0) / modulation(albedo); }
