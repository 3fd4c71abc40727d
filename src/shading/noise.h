// How a tracer's samples become a film, and how noisy that still is.

// What samples add to each layer. `shadow` is the ground's, and is also within the unlit layer's alpha.
struct Deposit {
    Vec4 lit;
    Vec4 unlit;
    Float shadow;
    Vec2 moments;  // What it would show on a display, and the square of that.
};

SHADING void add_deposit(InOut(Deposit) sum, Vec3 radiance, Uint layer, float exposure) {
    Float brightness = average(radiance);
    Vec4 covering = Vec4(select(brightness < 1e30f, radiance, Vec3(0.0f)), 1.0f);
    Float shadow = select(layer == layer_ground, saturate(1.0f - brightness), Float(0.0f));
    // Past a few times white, more light changes little on the display.
    Float shown = min(average(xyz(covering)) * select(layer == layer_lit, Float(exposure), Float(1.0f)), Float(8.0f));
    sum.lit += select(layer == layer_lit, covering, Vec4(0.0f));
    sum.unlit += select(layer == layer_unlit, covering, Vec4(Vec3(0.0f), shadow));
    sum.shadow += shadow;
    sum.moments += Vec2(shown, shown * shown);
}

// Of one sample of a pixel, on a display that shows about the root of m / (1 + m / 2).
SHADING Float shown_variance(Vec2 moments) {
    Float knee = 1.0f + 0.5f * moments.x;
    return max(moments.y - square(moments.x), Float(0.0f)) * 0.25f / ((moments.x + 0.02f) * knee * knee * knee);
}

// A block's brightness is the square of the mean of these, which a firefly or a bright neighbour moves little.
SHADING Float root_brightness(Vec4 lit) { return safe_sqrt(average(xyz(lit))); }
