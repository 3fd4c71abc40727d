// Facts that hold however a picture is made.

#include "engine/open_model.h"
#include "support/files.h"
#include "support/random.h"
#include "support/set.h"

namespace candela::testing {
namespace {

using shading::pi;

class EveryMode : public SetTest {};

Material see_through(Material material, AlphaMode mode, float alpha) {
    material.alpha_mode = mode;
    material.base_colour.a = alpha;
    return material;
}

TEST_P(EveryMode, WhiteThingsVanishInAWhiteFurnace) {
    surround(vec3(2));
    add(ball(0.4f), {.metallic = 1, .roughness = 0.8f}, {.translation = {-0.5, 0.5, 0}});
    add(ball(0.4f), {.metallic = 0, .roughness = 0.3f}, {.translation = {0.5, 0.5, 0}});
    add(ball(0.4f), {.metallic = 0, .coat = 1, .coat_roughness = 0.2f}, {.translation = {0.5, -0.5, 0}});
    const Image<vec4> image = radiance();
    for (const vec2 place : {vec2(-0.5, 0.5), vec2(0.5, 0.5), vec2(0.5, -0.5)})
        EXPECT_TRUE(near(around(image, place, 0.3f), vec3(2), 0.015f));
}

TEST_P(EveryMode, ASunLightsAMatteByLambertsLaw) {
    add(square(2), matte({0.2f, 0.5f, 0.8f}));
    add_sun({0, 3, 4}, 10);
    EXPECT_TRUE(near(around(radiance(), {0, 0}), vec3(0.2f, 0.5f, 0.8f) * (10 * 0.8f / pi), 0.005f));
}

TEST_P(EveryMode, ASpotLightFallsWithTheSquareOfDistanceAndEndsAtItsCone) {
    add(square(2), matte(vec3(1)));
    scene.set(scene.create("spot", {.translation = {0, 0, 4}}),
              Light{.kind = Light::Kind::spot, .intensity = 32, .inner_angle = 0.1f, .outer_angle = 0.15f});
    const Image<vec4> image = radiance();
    EXPECT_TRUE(near(around(image, {0, 0}), vec3(2 / pi), 0.005f));
    EXPECT_TRUE(near(around(image, {0.8f, 0}), vec3(0), 0));
}

TEST_P(EveryMode, ACutOutOutsideTheViewCastsItsOwnShape) {
    settings.bounces = 0;
    add(square(2), matte(vec3(1)));
    Material leaf = see_through(matte(vec3(1)), AlphaMode::mask, 1);
    leaf.texture(Slot::base_colour) =
        painted({32, 32}, Encoding::srgb, [](uint32_t x, uint32_t) { return Rgba8(x < 16 ? 255 : 0); });
    add(square(0.8f), leaf, {.translation = {0, 3, 4}});
    add_sun({0, 3, 4}, pi / 0.8f);
    const Image<vec4> image = radiance();
    EXPECT_TRUE(near(around(image, {-0.4f, 0}, 0.25f), vec3(0), 0));
    EXPECT_TRUE(near(around(image, {0.4f, 0}, 0.25f), vec3(1), 0.005f));
}

TEST_P(EveryMode, ALampCastsShadowsEveryWay) {
    settings.bounces = 0;
    add(square(2), matte(vec3(1)));
    scene.set(scene.create("lamp", {.translation = {0, 0, 0.4}}), Light{});
    const std::array places{vec2(0.7f, 0), vec2(-0.7f, 0), vec2(0, 0.7f), vec2(0, -0.7f)};
    for (const vec2 place : places) add(square(0.1f), matte(vec3(1)), {.translation = dvec3(place / 2.0f, 0.2)});
    const Image<vec4> image = radiance();
    for (const vec2 place : places) EXPECT_TRUE(near(around(image, place), vec3(0), 0));
    const vec2 open(0.71875f);
    EXPECT_TRUE(
        near(around(image, open, 0.01f), vec3(0.4f / pi / std::pow(glm::length(vec3(open, 0.4f)), 3.0f)), 0.02f));
}

TEST_P(EveryMode, ItIsDarkerUnderAnAwningOutOfView) {
    surround(vec3(1));
    add(square(4), matte(vec3(1)));
    add(cuboid({4, 4, 0.05f}), matte(vec3(0)), {.translation = {-4, 0, 2}});
    scene.set(camera, Transform{.translation = {0, 0, 1}});
    // Beside the edge of a roof at height h, a point at x sees (1 + x / hypot(x, h)) / 2 of the sky, and some past its
    // ends.
    const Image<vec4> image = radiance();
    EXPECT_NEAR(around(image, {-0.8f, 0}).r, 0.37, is_traced() ? 0.03 : 0.12);
    EXPECT_NEAR(around(image, {0.8f, 0}).r, 0.72, 0.06);
}

TEST_P(EveryMode, ItIsRedBesideASunlitRedWall) {
    add(square(3), matte(vec3(0.5f)));
    add(cuboid({0.1f, 3, 3}), matte({1, 0, 0}), {.translation = {-1.5, 0, 3}});
    add_sun({1, 0, 0.01}, pi);
    const vec4 beside = around(radiance(), {-0.5f, 0}, 0.3f);
    EXPECT_NEAR(beside.r, 0.2, 0.05);
    EXPECT_LT(beside.g, 0.01);
}

TEST_P(EveryMode, NoLightLeaksIntoAClosedRoom) {
    surround(vec3(1));
    Material wall = matte(vec3(0.8f));
    wall.double_sided = true;
    add(cuboid(vec3(1.2f)), wall);
    add(square(3), wall, {.translation = {0, 0, -2}});
    scene.set(camera, Transform{});
    const Image<vec4> image = radiance();
    for (const vec4& pixel : image.pixels()) ASSERT_LT(pixel.r, 0.02f);
}

TEST_P(EveryMode, AGlowingBallLightsAMatteAsItsSolidAngleSays) {
    add(square(2), matte(vec3(1)));
    add(ball(1), glowing(vec3(25)), {.translation = {0, 3, 4}});
    // The probes stand off the surface, and so nearer to the ball.
    EXPECT_TRUE(near(around(radiance(), {0, 0}, 0.2f), vec3(0.8f), is_traced() ? 0.015f : 0.3f));
}

TEST_P(EveryMode, AGlowThatItsTextureBlacksOutGivesNoLight) {
    Material material = glowing(vec3(5));
    material.texture(Slot::emission) = painted(uvec2(1), Encoding::srgb, [](uint32_t, uint32_t) { return Rgba8(0); });
    add(ball(0.5f), material);
    EXPECT_TRUE(near(around(radiance(), {0, 0}, 1), vec3(0), 0));
}

TEST_P(EveryMode, AMirrorShowsWhatIsBesideIt) {
    if (!is_traced() && !GetParam().on_gpu)
        GTEST_SKIP() << "the CPU's rasteriser reflects only the light from all around";
    add(square(0.7f), {.roughness = 0}, {{-0.5, 0, 1}, dquat(dvec3(0, pi / 4, 0))});
    add(ball(0.3f), glowing({0, 2, 0}), {.translation = {0.6, 0.2, 0.9}});
    settings.resolution = {96, 96};
    const Image<vec4> image = radiance();
    EXPECT_TRUE(near(around(image, {-0.53f, 0.2f}, 0.04f), {0, 2, 0}, 0.03f));
    EXPECT_LT(around(image, {-0.5f, -0.4f}).g, 0.4f);
}

TEST_P(EveryMode, ATiltedSlabShiftsAndTintsWhatIsBehindIt) {
    Material glass = clear_glass(true);
    glass.attenuation_colour = {1, 0.25f, 1};
    glass.attenuation_distance = 1;
    add(cuboid({2, 2, 0.5f}), glass, {{0, 0, 3}, dquat(dvec3(0, pi / 4, 0))});
    add(square(2), glowing(vec3(1)), {.translation = {-2.33, 0, 0}});
    const Image<vec4> image = radiance();
    EXPECT_GT(around(image, {-0.15f, 0}).r, 0.85f);
    EXPECT_NEAR(around(image, {-0.15f, 0}).g, 0.215, 0.04);
    EXPECT_LT(around(image, {0.2f, 0}).r, 0.1f);
}

TEST_P(EveryMode, BlendedLayersComeInOrderOfDepth) {
    add(square(2), see_through(glowing({0, 1, 0}), AlphaMode::blend, 0.5f), {.translation = {0, 0, 1}});
    add(square(2), glowing({0, 0, 1}));
    add(square(2), see_through(glowing({1, 0, 0}), AlphaMode::blend, 0.25f), {.translation = {0, 0, 2}});
    add(square(2), see_through(glowing({9, 9, 9}), AlphaMode::blend, 0.5f), {.translation = {0, 0, -1}});
    EXPECT_TRUE(near(around(radiance(), {0, 0}, 0.9f), {0.25f, 0.375f, 0.375f}, 0.02f));
}

TEST_P(EveryMode, TheCameraSeesThroughBackFacesButNotMirroredFronts) {
    add(square(2), glowing({0, 0, 1}));
    add(square(0.4f), glowing({1, 0, 0}), {.translation = {-0.5, 0, 1}, .scale = {-1, 1, -1}});
    add(square(0.4f), glowing({0, 1, 0}), {.translation = {0.5, 0, 1}, .scale = {-1, 1, 1}});
    const Image<vec4> image = radiance();
    EXPECT_TRUE(near(around(image, {-0.5f, 0}), {0, 0, 1}, 0));
    EXPECT_TRUE(near(around(image, {0.5f, 0}), {0, 1, 0}, 0));
}

TEST_P(EveryMode, ATextureIsSrgbAndRunsFromTheTopLeft) {
    Material material = glowing(vec3(1));
    material.texture(Slot::emission) = painted({16, 16}, Encoding::srgb, [](uint32_t x, uint32_t y) {
        return Rgba8(x < 8 ? 128 : 0, y < 8 ? 255 : 0, 0, 255);
    });
    add(square(1), material);
    const Image<vec4> image = radiance();
    EXPECT_TRUE(near(around(image, {-0.5f, 0.5f}), {0.2159f, 1, 0}, 0.005f));
    EXPECT_TRUE(near(around(image, {0.5f, -0.5f}), vec3(0), 0));
}

TEST_P(EveryMode, GreenInANormalMapTiltsUp) {
    Material material = matte(vec3(1));
    material.texture(Slot::normal) =
        painted({1, 1}, Encoding::linear, [](uint32_t, uint32_t) { return Rgba8(128, 204, 230, 255); });
    add(square(2), material);
    add_sun({0, 3, 4}, pi);
    EXPECT_TRUE(near(around(radiance(), {0, 0}), vec3(1), 0.01f));
}

TEST_P(EveryMode, DepthIsAlongTheViewAxisAndZeroWhereNothingIs) {
    scene.set(camera, Camera{.vertical_fov = 1.2f});
    add(square(4), matte(vec3(1)), {.translation = {-4, 0, 3}});
    const Image<vec4> depth = data(OutputChannel::depth);
    EXPECT_NEAR((depth[1, 16].x), 7, 1e-4);
    EXPECT_EQ((depth[30, 16].x), 0);
}

TEST_P(EveryMode, UnlitKeepsItsColourOverATransparentBackground) {
    add(square(0.5f), {.base_colour = vec4(linear_from_srgb(vec3(250, 128, 10) / 255.0f), 1), .unlit = true});
    surround(vec3(1));
    settings.exposure = 3;
    settings.background.kind = Background::Kind::transparent;
    const Image<Rgba8> picture = still(Colours::srgb).picture;
    EXPECT_EQ((picture[16, 16]), Rgba8(250, 128, 10, 255));
    EXPECT_EQ((picture[1, 1].a), 0);
}

TEST_P(EveryMode, ExposureMetersTheLightAndNotThePaint) {
    settings.exposure.reset();
    add_sun({0, 0, 1}, 1024 * pi);
    add(square(2), matte(vec3(0.01f)));
    EXPECT_NEAR(still(Colours::srgb).exposure, -10, 0.02);
}

TEST_P(EveryMode, ASurfaceNeverShadowsItselfAtAnyScaleOrPlace) {
    add_sun({1, 2, 2}, 1.5f * pi);
    settings.bounces = 2;
    Random random(10);
    for (const double scale : {1e-6, 1.0, 1e5}) {
        const dvec3 place = dvec3(random.point(1e7f)) * std::min(scale, 1.0);
        const Entity ground = add(square(3), matte(vec3(1)), {place, dquat(dvec3(0, 0, 0.4)), dvec3(scale)});
        scene.set(camera, Transform{place + dvec3(0, 0, 2 * scale)});
        scene.set(camera, Camera{});
        const Image<vec4> image = radiance();
        for (const vec4& pixel : image.pixels()) ASSERT_TRUE(near(pixel, vec3(1), 0.005f)) << " at " << scale;
        scene.destroy(ground);
    }
}

// A lit square with a line beside it, among faces that have no area, no normal or no place.
TEST_P(EveryMode, AFileOfAnySizeAnywhereDrawsTheSameWhateverStraysItHas) {
    Folder folder;
    settings.samples = 16;
    settings.raster.probes = 0;
    add_sun({0, 0.6, 0.8}, 3);
    folder.write("a.mtl", "newmtl a\nKd 0.2 0.5 0.8\nNi 1.02\nNs 0\n");
    for (const auto& [size, offset] : {std::pair{1.0, 0.0}, {1e-6, 0.0}, {1e5, 0.0}, {1.0, 6e6}}) {
        std::string text = "mtllib a.mtl\nusemtl a\nvn 0 0 0\nvn nan 0 1\nv nan 0 0\nv 0 3.4e38 0\n";
        for (const dvec2 corner :
             {dvec2(-1, -1), dvec2(0, -1), dvec2(0, 1), dvec2(-1, 1), dvec2(0.5, -1), dvec2(0.5, 1)})
            text += formatted("v {} {} {}\n", corner.x * size + offset, corner.y * size, offset);
        text += "f 3//1 4//1 5//2 6//1\nf 1 3 4\nf 2 5 6\nf 3 3 5\nf 4 4 4\nl 7 8 1\n";
        const Entity model =
            value_or_fail(open_model(scene, {folder.write("a.obj", text), {.line_width = 0.3 * size}}));
        scene.set(camera, Transform{.translation = {offset, 0, offset + 10 * size}});
        scene.set(camera, Camera{.orthographic = true, .half_size = vec2(size)});
        const Image<vec4> image = radiance();
        EXPECT_TRUE(near(around(image, {-0.5, 0}, 0.4f), vec3(0.2f, 0.5f, 0.8f) * 2.4f / pi, 0.02f))
            << size << ' ' << offset;
        EXPECT_TRUE(near(around(image, {0.5, 0}, 0.07f), {0.2f, 0.5f, 0.8f}, 0.02f)) << size << ' ' << offset;
        EXPECT_TRUE(near(around(image, {0.9, 0}, 0.07f), vec3(0), 0));
        scene.destroy(model);
    }
}

TEST_P(EveryMode, JointsAndMorphTargetsMoveAMesh) {
    scene.set(scene.create("model"), ModelInstance{flapping_square(glowing(vec3(1))), 1});
    const Image<vec4> image = radiance();
    EXPECT_NEAR(around(image, {0.25f, 0.65f}).r, 1, 1e-3);
    EXPECT_NEAR(around(image, {-0.55f, 0}).r, 1, 1e-3);
    EXPECT_EQ(around(image, {0.25f, -0.2f}).r, 0);
}

TEST_P(EveryMode, GradingTurnsAboutMiddleGrey) {
    add(square(0.5f), glowing(vec3(0.18f)), {.translation = {-0.5, 0.5, 0}});
    add(square(0.5f), glowing(vec3(0.36f)), {.translation = {0.5, 0.5, 0}});
    add(square(0.5f), glowing({0.5f, 0.1f, 0}), {.translation = {0.5, -0.5, 0}});
    settings.tonemap = ToneMap::none;
    settings.look = {.contrast = 2, .saturation = 0};
    const Image<Rgba8> graded = still(Colours::srgb).picture;
    EXPECT_NEAR((graded[8, 8].g), srgb_byte(0.18f), 1);
    EXPECT_NEAR((graded[24, 8].g), srgb_byte(0.72f), 1);
    EXPECT_EQ((graded[24, 24].r), (graded[24, 24].b));
    settings.look = {.warmth = 1};
    const vec3 warm = linear_from_srgb(vec3(still(Colours::srgb).picture[24, 8]) / 255.0f);
    EXPECT_NEAR(warm.r / warm.b, 2, 0.05);
    EXPECT_NEAR(shading::luminance(warm), 0.36, 0.01);
}

TEST_P(EveryMode, AStillThingThatBeginsToMoveLeavesNothingBehind) {
    add(square(2), matte(vec3(1)), {.translation = {0, 0, -1}});
    add(square(0.1f), matte(vec3(1)), {.translation = {0, 1.5, 0}});
    const Entity lamp = add(square(0.3f), glowing(vec3(1, 0, 0)), {.translation = {-0.5, 0, 0}});
    Live live(*this);
    const std::shared_ptr<const Shapes> before = live.follower.take_snapshot(scene).still;
    live.draw();
    scene.place(lamp, {0.5, 0, 0});
    EXPECT_EQ(live.follower.take_snapshot(scene).still, before);
    for (int i = 0; i < 3; ++i) live.draw();
    const Image<vec4> image = live.film().lit;
    EXPECT_NEAR(around(image, {0.5f, 0}).r, 1, 0.1);
    EXPECT_LT(around(image, {-0.5f, 0}).r, 0.1);
}

TEST_P(EveryMode, FramingShowsAllOfAModelAndLittleElse) {
    scene.destroy(camera);
    add(cuboid({3, 1, 0.2f}), matte(vec3(1)), {.translation = {100, -7, 3}});
    settings.resolution = {96, 48};
    const Image<vec4> depth = data(OutputChannel::depth);
    Bounds seen;
    for (uint32_t i = 0; i < 96 * 48; ++i) {
        if (depth.pixels()[i].x > 0) seen.add((vec3(i % 96, i / 96, 0) + 0.5f) / vec3(96, 48, 1));
    }
    EXPECT_NEAR(std::max(seen.size().x, seen.size().y), 0.86, 0.04);
    EXPECT_LT(glm::distance(vec2(seen.centre()), vec2(0.5f)), 0.06);
}

INSTANTIATE_TEST_SUITE_P(Picture, EveryMode,
                         ::testing::Values(Mode::path, gpu_path, Mode::raster, cpu_raster, Mode::forward, Mode::hybrid),
                         name_of_way);

}  // namespace
}  // namespace candela::testing
