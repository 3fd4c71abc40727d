// The live denoiser blurs only the light that falls on things, so that their textures and their own glow stay sharp.

// Where chance decides what a pixel shows, those are noise too.

struct Modulation {
    vec3 factor;
    vec3 glow;
};

Modulation modulation_at(uint index, vec3 albedo, vec3 glow) {
    return frame.guides.sights.at[index].by_chance != 0u ? Modulation(vec3(1.0), vec3(0.0))
                                                         : Modulation(albedo + 0.02, glow);
}

Modulation film_modulation(uint index) {
    return modulation_at(index, frame.guides.albedo.at[index].rgb, frame.guides.glow.at[index].rgb);
}

vec3 falling_light(vec3 radiance, Modulation modulation) {
    return max(radiance - modulation.glow, 0.0) / modulation.factor;
}
