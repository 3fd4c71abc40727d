#include "support/set.h"

namespace candela::testing {
namespace {

using Forward = SetIn<Mode::forward>;

// Whether a pixel's neighbours are all of about its own colour.
bool is_smooth(const Image<vec4>& image, uint32_t x, uint32_t y) {
    for (uint32_t i = 0; i < 9; ++i) {
        if (!near(image[x + i % 3 - 1, y + i / 3 - 1], image[x, y], 0.12f)) return false;
    }
    return true;
}

TEST_F(Forward, IsWithinTwoPerCentOfRasterAwayFromEdges) {
    scene.set(camera, Camera{.vertical_fov = 0.4f});
    Material leaf = matte({0.2f, 0.8f, 0.2f});
    leaf.alpha_mode = AlphaMode::mask;
    leaf.texture(Slot::base_colour) =
        painted({2, 2}, Encoding::srgb, [](uint32_t x, uint32_t y) { return Rgba8(255, 100 + 150 * y, 255, 255 * x); });
    Material veil = matte({1, 0.5f, 0});
    veil.alpha_mode = AlphaMode::blend;
    veil.base_colour.a = 0.4f;
    add(square(6), {.base_colour = {0.6f, 0.6f, 0.7f, 1}, .metallic = 0, .roughness = 0.3f},
        {.rotation = dquat(dvec3(-0.6, 0, 0))});
    add(ball(0.8f), {.base_colour = {0.8f, 0.2f, 0.1f, 1}, .metallic = 0, .roughness = 0.7f},
        {.translation = {-0.9, 0, 0.9}});
    add(square(0.6f), leaf, {.translation = {0.7, 0.8, 1}});
    add(square(0.5f), veil, {.translation = {0.8, -0.8, 2}});
    add(square(0.4f), clear_glass(false), {.translation = {-0.6, -1.1, 2}});
    add_sun({1, 2, 2}, 3);
    scene.set(scene.create("lamp", {.translation = {0, 0, 3}}), Light{.intensity = 4});
    settings.environment.kind = EnvironmentChoice::Kind::sky;
    settings.fog.density = 0.02f;
    settings.resolution = {192, 192};
    const Image<vec4> forward = radiance();
    settings.mode = Mode::raster;
    const Image<vec4> raster = radiance();
    const Image<vec4> depth = data(OutputChannel::depth);

    size_t compared = 0;
    for (uint32_t y = 3; y + 3 < raster.height(); ++y) {
        for (uint32_t x = 3; x + 3 < raster.width(); ++x) {
            const float step =
                std::abs(depth[x + 3, y].x - depth[x - 3, y].x) + std::abs(depth[x, y + 3].x - depth[x, y - 3].x);
            if (step > 0.25f || !is_smooth(raster, x, y)) continue;
            ASSERT_TRUE(near(forward[x, y], raster[x, y], 0.02f)) << x << "," << y;
            ++compared;
        }
    }
    EXPECT_GT(compared, raster.pixels().size() * 2 / 3);
}

TEST_F(Forward, MultisamplingGivesAnEdgePixelItsShare) {
    add(square(2), glowing(vec3(1)), {.translation = {-2 + 1.0 / 32, 0, 0}});
    settings.raster.probes = 0;
    for (const Multisampling count : {Multisampling::two, Multisampling::four, Multisampling::eight}) {
        settings.raster.msaa = count;
        EXPECT_NEAR((radiance()[16, 16].r), 0.5, 1e-3) << to_text(count);
    }
}

TEST_F(Forward, LeavesNoGapWhereTrianglesPassBehindTheCamera) {
    Random random(4);
    scene.set(camera, Camera{});
    add(patchwork(random, 6, 500), glowing(vec3(1)), {.rotation = dquat(dvec3(0.5, 0.3, 0))});
    settings.raster.probes = 0;
    const Image<vec4> image = radiance();
    for (const vec4& pixel : image.pixels()) ASSERT_NEAR(pixel.r, 1, 1e-3);
}

}  // namespace
}  // namespace candela::testing
