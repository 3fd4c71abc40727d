// Shades a point on a triangle. All the raster modes are lit by this. Each side defines surroundings_of(), which may
// have them from an earlier pass.

struct Shaded {
    Vec3 radiance;
    Float alpha;
    Vec3 transmittance;
    Mask unlit;
    Mirror mirror;
    Vec3 exit;     // Where the view leaves glass.
    Vec3 fringe;   // From there to where red does, and from where blue does.
    Float spread;  // The angle that its roughness adds.
};

SHADING Vec4 wide_open() { return Vec4(0.0f, 0.0f, 0.0f, 1.0f); }

// The view crosses the thickness that a volume's material states, times `stretch`.
SHADING void cross_volume(InOut(Shaded) shaded, In(HitPoint) at, In(Bsdf) bsdf, Float stretch) {
    Float thickness =
        at.material.thickness * read_slot(frame.tables, at.material, slot_thickness, at.point).y * stretch;
    shaded.transmittance *= exp(-at.material.absorption * thickness);
    shaded.exit += refracted(bsdf.to_eye, bsdf.base.normal, at.material.ior) * thickness;
    Mask dispersive = has(at.material.flags, material_dispersive);
    if (!some(dispersive)) return;
    Float red = ior_in(frame.tables, at.material.index, Float(0.82f));
    Float blue = ior_in(frame.tables, at.material.index, Float(0.18f));
    Vec3 apart = refracted(bsdf.to_eye, bsdf.base.normal, red) - refracted(bsdf.to_eye, bsdf.base.normal, blue);
    shaded.fringe = select(dispersive, apart * (0.5f * thickness), Vec3(0.0f));
}

// `open` is as smoothed_openness() gives it. `index` is the pixel's, for a point_at_pixel.
SHADING Shaded light_point(In(HitPoint) at, Float stretch, Vec3 to_eye, Vec4 open, In(Shadowing) shadowing, uint kind,
                           uint index) {
    bool solid = kind != point_of_layer;
    Surface surface = read_surface(frame.tables, at.material, at.point, to_eye);
    if (solid) surface.transmission = 0.0f;

    // A solid's cut-outs were decided when it was drawn.
    Shaded shaded =
        Shaded(surface.base_colour, solid ? Float(1.0f) : surface.alpha, Vec3(0.0f),
               has(at.material.flags, material_unlit), no_mirror(), at.point.position, Vec3(0.0f), Float(0.0f));
    Mask lit = !shaded.unlit && shaded.alpha > 0.0f;
    if (!some(lit) || (frame.flags & frame_is_depth) != 0u) return shaded;
    shaded.mirror.depth = depth_of(at.point.position);
    Vec3 radiance = Vec3(0.0f);
    if ((frame.flags & frame_is_matte) != 0u) {
        make_matte(surface);
    } else if (some(has(at.material.flags, material_emissive))) {
        radiance = emitted(at.material, xyz(read_slot(frame.tables, at.material, slot_emission, at.point)),
                           dot(at.point.face_normal, to_eye));
    }
    open.w = min(open.w, mix(Float(1.0f), read_slot(frame.tables, at.material, slot_occlusion, at.point).x,
                             at.material.occlusion_strength));

    surface.roughness = max(surface.roughness, Float(least_roughness));
    surface.coat_roughness = max(surface.coat_roughness, Float(least_roughness));
    // A volume is shaded as a thin wall.
    surface.volume = false;
    Bsdf bsdf = make_bsdf(frame.tables, surface, to_eye);
    shaded.transmittance = select(lit, bsdf.transmission_albedo, Vec3(0.0f));
    shaded.spread = select(surface.roughness > least_roughness, bsdf.base.alpha, Float(0.0f));
    Mask enters = surface.front && at.material.thickness > 0.0f;
    if (!solid && some(enters)) cross_volume(shaded, at, bsdf, select(enters, stretch, Float(0.0f)));
    if (some(bsdf.finished))
        bsdf.finish.translucent *= exp(-at.material.absorption * (at.material.thickness * stretch));

    Vec3 smooth_normal = select(surface.front, at.point.normal, -at.point.normal);
    radiance += ambient_light(bsdf, at.point.position, smooth_normal, open.w,
                              surroundings_of(at.point, bsdf, open, kind, index), shaded.mirror);
    add_direct_light(radiance, bsdf, at.point.position, smooth_normal, shadowing);
    shaded.radiance =
        select(lit, select(radiance.x + radiance.y + radiance.z < 1e30f, radiance, Vec3(0.0f)), shaded.radiance);
    return shaded;
}

// What shows through glass brings the fog in front of the glass with it.
SHADING void add_fog(InOut(Shaded) shaded, Vec4 fog) {
    shaded.radiance =
        select(shaded.unlit, shaded.radiance, shaded.radiance * fog.w + xyz(fog) * (Vec3(1.0f) - shaded.transmittance));
    shaded.mirror.weight = shaded.mirror.weight * fog.w;
}

// One thing that the picture is made from. Numbers are shown as they are, so the sRGB curve is undone for them.
SHADING Vec3 inspected(uint show, In(Surface) surface, Vec3 position, Vec4 open, Uint cluster) {
    if (show == show_albedo) return surface.base_colour;
    if (show == show_occlusion) return Vec3(open.w);
    Uint bits = hash(cluster + 1u);
    if (show == show_clusters)
        return Vec3(Float(bits & 255u), Float(bits >> 8u & 255u), Float(bits >> 16u & 255u)) / Float(255.0f);
    Vec3 shown = max(surface.normal * 0.5f + Vec3(0.5f), Vec3(1e-6f));
    if (show == show_roughness) shown = Vec3(max(surface.roughness, Float(1e-6f)));
    if (show == show_depth) {
        Float share = log2(max(depth_of(position) / frame.lamp_cell_near, Float(1.0f))) /
                      log2(Float(frame.views[0].far / frame.lamp_cell_near));
        shown = Vec3(max(1.0f - 0.9f * share, Float(1e-6f)));
    }
    return exp(Vec3(log2(shown.x), log2(shown.y), log2(shown.z)) * (2.2f * 0.69314718f));
}
