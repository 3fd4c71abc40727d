// See-through surfaces, laid over what lies behind them from the nearest back.

// How a pixel's glass bends and blurs what lies behind it.
struct Lens {
    Vec3 behind;  // The radiance of the solid or the environment, which every pixel has.
    Vec3 weight;  // The share of that which comes through glass.
    Vec2 place;   // Where in the picture it comes from instead.
    Vec2 fringe;  // From there to where red does.
    Float blur;   // In pixels.
};

struct Stack {
    Vec4 lit;
    Vec4 unlit;
    Float open;  // The share of the pixel that nothing covers yet.
    Lens lens;   // Its weight is what the covered share lets through.
};

SHADING Stack start_stack(Vec2 pixel) {
    return Stack(Vec4(0.0f), Vec4(0.0f), Float(1.0f),
                 Lens(Vec3(0.0f), Vec3(0.0f), pixel + Vec2(0.5f), Vec2(0.0f), Float(0.0f)));
}

SHADING Mask lets_light_through(In(Stack) stack) { return stack.open + largest(stack.lens.weight) > 0.0f; }

// `far` is the depth of the solid behind the glass, or 0.
SHADING void aim_lens(InOut(Lens) lens, In(Shaded) glass, Float far, Mask chosen) {
    Mask ahead = chosen && min(depth_of(glass.exit), depth_of(glass.exit + glass.fringe)) > 0.0f;
    lens.place = select(ahead, place_of(glass.exit), lens.place);
    lens.fringe = select(ahead, place_of(glass.exit + glass.fringe) - lens.place, lens.fringe);
    Float pixels_away = select(far > 0.0f, (far - glass.mirror.depth) / pixel_size_at(far), Float(float(frame.size.y)));
    lens.blur = select(chosen, min(glass.spread * pixels_away, Float(0.05f * float(frame.size.y))), lens.blur);
}

// The nearest glass at a pixel aims its lens.
SHADING void add_layer(InOut(Stack) stack, In(Shaded) shaded, Float far) {
    Vec3 through = stack.lens.weight;
    Vec4 covering = Vec4(shaded.radiance, 1.0f) * (stack.open * shaded.alpha);
    stack.lit += Vec4(shaded.radiance * through * shaded.alpha, 0.0f) + select(shaded.unlit, Vec4(0.0f), covering);
    stack.unlit += select(shaded.unlit, covering, Vec4(0.0f));
    Mask first_glass = largest(through) == 0.0f && largest(shaded.transmittance) * shaded.alpha > 0.0f;
    if (some(first_glass)) aim_lens(stack.lens, shaded, far, first_glass);
    stack.lens.weight = mix(through, (through + Vec3(stack.open)) * shaded.transmittance, shaded.alpha);
    stack.open *= 1.0f - shaded.alpha;
}
