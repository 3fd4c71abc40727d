// The rarer materials, in pictures.

#include "support/set.h"

namespace candela::testing {
namespace {

using shading::pi;

class Finishes : public SetTest {};

TEST_P(Finishes, WhiteOnesVanishInAWhiteFurnace) {
    surround(vec3(2));
    settings.bounces = 32;
    add(ball(0.4f), {.metallic = 0, .sheen_colour = vec3(1), .sheen_roughness = 0.5f}, {.translation = {-0.5, 0.5, 0}});
    add(ball(0.4f), {.roughness = 0.4f, .anisotropy = 0.8f}, {.translation = {0.5, 0.5, 0}});
    add(square(0.4f), {.metallic = 0, .translucency = 0.6f}, {.translation = {0.5, -0.5, 0}});
    const Image<vec4> image = radiance();
    for (const vec2 place : {vec2(-0.5, 0.5), vec2(0.5, 0.5), vec2(0.5, -0.5)})
        EXPECT_TRUE(near(around(image, place, 0.3f), vec3(2), 0.02f)) << " at " << to_text(place);
}

TEST_P(Finishes, SheenIsBrightestAtTheRimAndHasItsOwnColour) {
    surround(vec3(1));
    Material velvet = matte(vec3(0));
    velvet.sheen_colour = {1, 0.5f, 0};
    velvet.sheen_roughness = 0.4f;
    add(ball(1), velvet);
    const Image<vec4> image = radiance();
    const vec4 rim = around(image, {0.88f, 0}, 0.07f);
    EXPECT_GT(rim.r, 2 * around(image, {0, 0}).r);
    EXPECT_TRUE(near(rim / rim.r, {1, 0.5f, 0}, 0.01f));
}

TEST_P(Finishes, AGrainStretchesAHighlightTheWayThatItsTextureAndRotationSay) {
    // At the peak, a lobe is 1 / (4 pi) over the product of its widths.
    scene.set(scene.create("lamp", {.translation = {0, 0, 2}}), Light{.intensity = 4});
    Material brushed{.roughness = 0.3f, .anisotropy = 0.5f};
    const auto along_over_across = [&] {
        const Entity plate = add(square(2), brushed);
        const Image<vec4> image = radiance();
        scene.destroy(plate);
        EXPECT_NEAR(around(image, {0, 0}, 0.05f).r, 1 / (4 * pi * 0.09f * 0.3175f), 0.3);
        return around(image, {0.7f, 0}).r / around(image, {0, 0.7f}).r;
    };
    EXPECT_GT(along_over_across(), 5);
    brushed.anisotropy_rotation = pi / 2;
    EXPECT_LT(along_over_across(), 0.2f);
    brushed.texture(Slot::anisotropy) =
        painted({1, 1}, Encoding::linear, [](uint32_t, uint32_t) { return Rgba8(128, 255, 255, 255); });
    EXPECT_GT(along_over_across(), 5);
}

TEST_P(Finishes, AQuarterWaveFilmCancelsGreenAndAHalfWaveOneLeavesIt) {
    surround(vec3(10));
    const auto add_lens = [&](float nanometres, double x) {
        add(square(0.5f),
            {.base_colour = {0, 0, 0, 1},
             .metallic = 0,
             .roughness = 0,
             .ior = 1.69f,
             .iridescence = 1,
             .film_ior = 1.3f,
             .thickest_film = nanometres},
            {.translation = {x, 0, 0}});
    };
    add_lens(550 / (4 * 1.3f), -0.5);
    add_lens(550 / (2 * 1.3f), 0.5);
    const Image<vec4> image = radiance();
    EXPECT_LT(around(image, {-0.5f, 0}).g, 0.02f);
    EXPECT_NEAR(around(image, {0.5f, 0}).g, 10 * shading::reflectance_head_on(1.69f), 0.05);
}

TEST_P(Finishes, ALeafGlowsInItsOwnColourUnderASunBehindIt) {
    Material leaf = matte({1, 0, 0});
    leaf.translucency = 0.5f;
    leaf.translucent_colour = {0, 1, 0.5f};
    add(square(2), leaf);
    add_sun({0, 3, -4}, pi / 0.8f);
    EXPECT_TRUE(near(around(radiance(), {0, 0}, 0.5f), {0, 0.5f, 0.25f}, 0.02f));
}

TEST_P(Finishes, ADispersiveSlabShiftsBlueFartherThanRed) {
    Material flint = clear_glass(true);
    flint.dispersion = 20;
    settings.resolution = {64, 64};
    add(cuboid({2, 2, 0.5f}), flint, {{0, 0, 3}, dquat(dvec3(0, pi / 4, 0))});
    add(square(2), glowing(vec3(1)), {.translation = {-2.33, 0, 0}});
    const Image<vec4> image = radiance();
    const vec4 edge = around(image, {0.03f, 0}, 0.1f);
    EXPECT_GT(edge.b, edge.r + 0.3f);
    EXPECT_NEAR(around(image, {-0.3f, 0}).g, 0.91, 0.05);
}

TEST_P(Finishes, SpecularGlossinessIsAMirrorOfItsSpecularColour) {
    surround(vec3(1));
    Material older{.base_colour = {0, 0, 0, 1}, .specular_colour = {0.9f, 0.5f, 0.2f}, .specular_glossiness = true};
    older.texture(Slot::specular_colour) =
        painted({16, 1}, Encoding::srgb, [](uint32_t x, uint32_t) { return Rgba8(255, 255, 255, x < 8 ? 255 : 102); });
    add(square(1), older);
    EXPECT_TRUE(near(around(radiance(), {-0.5f, 0}), {0.9f, 0.5f, 0.2f}, 0.01f));
    surround(vec3(0));
    add_sun({0, 0, 1}, 1);
    EXPECT_NEAR(around(radiance(), {0.5f, 0}).g, 0.5 / (4 * pi * 0.36 * 0.36), 0.04);
}

INSTANTIATE_TEST_SUITE_P(Picture, Finishes, ::testing::Values(Mode::path, gpu_path, Mode::raster, cpu_raster),
                         name_of_way);

}  // namespace
}  // namespace candela::testing
