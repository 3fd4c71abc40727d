// Facts that hold of path mode, on the CPU and on a GPU.

#include "engine/denoiser.h"
#include "support/set.h"

namespace candela::testing {
namespace {

using shading::pi;

class EitherTracer : public SetTest {};

TEST_P(EitherTracer, EachBounceInAGlowingRoomAddsOneTermOfTheSeries) {
    Material wall = matte(vec3(0.5f));
    wall.emission = vec3(1);
    wall.double_sided = true;
    add(cuboid(vec3(12)), wall);
    for (const auto& [bounces, sum] : {std::pair{0, 1.5f}, {1, 1.75f}, {30, 2.0f}}) {
        settings.bounces = bounces;
        EXPECT_TRUE(near(around(radiance(), {0, 0}, 1), vec3(sum), 0.005f)) << " after " << bounces;
    }
}

TEST_P(EitherTracer, LightComesInThroughAShellThatTheCameraSeesThrough) {
    Geometry shell = cuboid(vec3(3));
    for (uvec3& triangle : shell.triangles) std::swap(triangle.y, triangle.z);
    add(shell, matte(vec3(0)));
    add(square(2), matte(vec3(1)));
    add(cuboid(vec3(0.3f)), matte(vec3(0)), {.translation = {0, 1.5, 2}});
    add_sun({0, 3, 4}, pi / 0.8f);
    const Image<vec4> image = radiance();
    EXPECT_TRUE(near(around(image, {0.7f, 0}), vec3(1), 0.005f));
    EXPECT_TRUE(near(around(image, {0, 0}), vec3(0), 0));

    // From within, it is a closed room.
    scene.set(camera, Transform{.translation = {0, 0, 2.9}});
    EXPECT_TRUE(near(around(radiance(), {0.7f, 0}), vec3(0), 0));
}

TEST_P(EitherTracer, ASlabOfGlassAbsorbsByBeersLaw) {
    Material glass = clear_glass(true);
    glass.attenuation_colour = {1, 0.5f, 0.25f};
    glass.attenuation_distance = 1;
    add(cuboid({2, 2, 1}), glass, {.translation = {0, 0, 2}});
    add(square(2), glowing(vec3(1)));
    const vec3 kept(1, 0.25f, 0.0625f);
    EXPECT_TRUE(near(around(radiance(), {0, 0}, 1), 0.96f * 0.96f * kept / (1.0f - 0.0016f * kept * kept), 0.015f));
}

TEST_P(EitherTracer, AGlassBallTurnsWhatIsBehindItOver) {
    add(ball(0.9f), clear_glass(true), {.translation = {0, 0, 5}});
    add(square(10), glowing({1, 0, 0}), {.translation = {-10, 0, 0}});
    const Image<vec4> image = radiance();
    EXPECT_GT(around(image, {0.4f, 0}).r, 0.85f);
    EXPECT_LT(around(image, {-0.4f, 0}).r, 0.02f);
}

TEST_P(EitherTracer, SunlightComesThroughATintedWindow) {
    Material pane = clear_glass(false);
    pane.base_colour = {1, 0.5f, 0, 1};
    add(square(2), matte(vec3(1)));
    add(square(1), pane, {.translation = {0, 3, 4}});
    add_sun({0, 3, 4}, pi / 0.8f);
    settings.bounces = 0;
    EXPECT_TRUE(near(around(radiance(), {0, 0}), vec3(0.96f, 0.48f, 0), 0.005f));
}

TEST_P(EitherTracer, ManyInstancesLookLikeAFewCopies) {
    const Entity first = add(ball(0.5f), {.base_colour = {0.9f, 0.5f, 0.2f, 1}, .metallic = 0, .roughness = 0.4f},
                             {{0.2, 0, 0}, dquat(dvec3(0.3, 0.2, 1)), {-1.5, 0.8, 1}});
    add_sun({1, 1, 1}, 3);
    const Image<vec4> alone = radiance();
    for (int i = 0; i < 600; ++i)
        scene.set(scene.create("far", {.translation = {-5 - i % 5, -5, -5}}), *scene.find<ModelInstance>(first));
    settings.bounces = 0;
    EXPECT_LT(distance(radiance(), alone), 1e-3);
}

TEST_P(EitherTracer, AdaptiveSamplingStopsEarlyOnlyWhereItIsClean) {
    show_example();
    settings.samples.reset();
    settings.path.max_samples = 48;
    EXPECT_GT(still(Colours::srgb).samples, 40);
    settings.camera.target = dvec3(0, 9, 2);
    EXPECT_EQ(still(Colours::srgb).samples, 16);
}

TEST_P(EitherTracer, DenoisingBringsAPictureNearerTheTruth) {
    if (!Denoiser::lack().empty()) GTEST_SKIP() << Denoiser::lack();
    add(square(2), matte(vec3(0.8f)));
    add(ball(0.5f), matte(vec3(0.5f)), {.translation = {0, 0, 0.5}});
    surround(vec3(1));
    settings.samples = 256;
    const Image<vec4> truth = radiance();
    settings.samples = 2;
    const double noisy = distance(radiance(), truth);
    settings.denoise = true;
    EXPECT_LT(distance(radiance(), truth), noisy / 2);
}

TEST_P(EitherTracer, AStoppedRenderKeepsAnEvenPicture) {
    add(square(2), glowing(vec3(3)));
    settings.samples = 1 << 20;
    std::atomic<bool> stop = false;
    const Monitor monitor{[&](std::string_view stage, double share) { stop = stage == "sampling" && share > 1e-5; },
                          &stop};
    const Still stopped = value_or_fail(render_still(scene, settings, Colours::radiance, monitor));
    EXPECT_TRUE(stopped.partial);
    for (const vec4& pixel : stopped.radiance.pixels()) ASSERT_TRUE(near(pixel, vec3(3), 1e-4f));
}

TEST_P(EitherTracer, GlassInALiquidOfItsOwnIndexBendsNothing) {
    add(cuboid({3, 3, 2}), clear_glass(true), {.translation = {0, 0, 5}});
    add(ball(0.9f), clear_glass(true), {.translation = {0, 0, 5}});
    add(square(10), glowing({1, 0, 0}), {.translation = {-10, 0, 0}});
    const Image<vec4> image = radiance();
    EXPECT_NEAR(around(image, {-0.4f, 0}, 0.2f).r, 0.923, 0.02);
    EXPECT_LT(around(image, {0.4f, 0}, 0.2f).r, 0.01);
}

TEST_P(EitherTracer, WhereVolumesOverlapTheLastOneEnteredAbsorbs) {
    const auto add_slab = [&](const vec3& kept, float half, double z) {
        Material glass = clear_glass(true);
        glass.ior = 1;
        glass.attenuation_colour = kept;
        glass.attenuation_distance = 1;
        add(cuboid({2 + half, 2 + half, half}), glass, {.translation = {0, 0, z}});
    };
    add_slab({0.8f, 1, 1}, 2, 6);
    add_slab({1, 0.5f, 1}, 0.5f, 6.5);
    add_slab({1, 1, 0.7f}, 1, 4);
    add(square(2), glowing(vec3(1)));
    EXPECT_TRUE(near(around(radiance(), {0, 0}, 1), {0.64f, 0.5f, 0.49f}, 0.01f));
}

TEST_P(EitherTracer, RoughThinGlassBlursWithoutBendingAndKeepsTheLight) {
    Material frosted = clear_glass(false);
    frosted.roughness = 0.4f;
    frosted.specular = 0;
    add(square(2), frosted, {.translation = {0, 0, 2}});
    add(square(100), glowing(vec3(1)), {.translation = {-100, 0, 0}});
    const Image<vec4> image = radiance();
    EXPECT_NEAR(around(image, {0, 0}, 0.3f).r, 0.5, 0.02);
    EXPECT_NEAR(around(image, {-0.4f, 0}, 0.3f).r + around(image, {0.4f, 0}, 0.3f).r, 1, 0.03);
    EXPECT_NEAR(around(image, {0.4f, 0}, 0.3f).r, 0.26, 0.06);
}

TEST_P(EitherTracer, ALensBlursByItsCircleOfConfusionAndKeepsItsFocusSharp) {
    // The focal length is 0.12 m and the aperture 1 m across, so at twice the focus it blurs over a quarter of the
    // picture.
    scene.set(camera, Camera{.vertical_fov = 2 * std::atan(0.1f)});
    settings.camera.f_stop = 0.12f;
    settings.resolution = {64, 64};
    add(square(2), glowing({1, 0, 0}), {.translation = {-2, 2.4, 0}});
    add(square(4), glowing({0, 1, 0}), {.translation = {-4, -3, -10}});
    settings.camera.focus = 10;
    const Image<vec4> image = radiance();
    EXPECT_NEAR((image[31, 8].r), 1, 0.01);
    EXPECT_NEAR((image[32, 8].r), 0, 0.01);
    // Half a radius from an edge, a disc has a share of 0.1955 beyond it.
    EXPECT_NEAR(around(image, {0.125f, -0.5f}, 0.05f).g, 0.1955, 0.03);
    EXPECT_EQ(around(image, {0.33f, -0.5f}, 0.05f).g, 0);

    settings.camera.focus.reset();
    add(square(0.05f), glowing(vec3(1)), {.translation = {0, 0, -9.99}});
    EXPECT_NEAR((radiance()[32, 48].g), 0, 0.01);
}

TEST_P(EitherTracer, ASunsDiscShowsInAMirrorAndLightsGlossAsAPointDoes) {
    settings.lighting.sun_size = 20;
    add(square(0.5f), white_mirror(), {.translation = {-0.5, 0, 0}});
    add(square(0.5f), matte(vec3(1)), {.translation = {0.5, 0, 0}});
    add_sun({0, 0, 1}, 2);
    const Image<vec4> image = radiance();
    EXPECT_TRUE(near(around(image, {-0.5f, 0}), vec3(2 / (pi * shading::square(std::sin(pi / 18)))), 0.005f));
    EXPECT_TRUE(near(around(image, {0.5f, 0}, 0.3f), vec3(2 / pi), 0.005f));
}

TEST_P(EitherTracer, GuidingFindsASunlitPatchWithLessNoiseAndTheSameMean) {
    add(square(2), matte(vec3(1)));
    add(square(0.5f), matte(vec3(1)), {.translation = {0, 2.5, 2}, .scale = {1, 1, -1}});
    scene.set(scene.create("spot", {{0, 2.5, 0.1}, dquat(dvec3(pi, 0, 0))}),
              Light{.kind = Light::Kind::spot, .intensity = 100});
    settings.resolution = {64, 64};
    settings.bounces = 1;
    const auto mean_and_noise = [&] {
        settings.seed = 0;
        const Image<vec4> one = radiance();
        settings.seed = 1;
        return vec2(around(one, {0, 0}, 2).r, distance(one, radiance()));
    };
    const vec2 guided = mean_and_noise();
    settings.path.guiding = false;
    const vec2 plain = mean_and_noise();
    EXPECT_NEAR(guided.x, plain.x, 0.02 * plain.x);
    EXPECT_LT(guided.y, 0.75 * plain.y);
}

class UnseenGround : public SetTest {
protected:
    // The camera looks straight down past a black ball that rests on the origin.
    UnseenGround() {
        scene.set(camera, Transform{{0, 10, 0}, dquat(dvec3(-pi / 2, 0, 0))});
        add(ball(0.4f), matte(vec3(0)), {.translation = {0, 0.4, 0}});
        settings.ground.shadows = true;
    }
};

TEST_P(UnseenGround, DarkensTheBackgroundByTheShareOfItsLightThatIsBlocked) {
    surround(vec3(2));
    // A ball of radius r hides (r / d)^3 of an even sky from the ground at a distance d from its centre.
    const float hidden = std::pow(0.4f / std::hypot(0.4f, 0.6f), 3.0f);
    EXPECT_TRUE(near(around(radiance(), {0.6f, 0}), vec3(2 * (1 - hidden)), 0.02f));
    settings.background.kind = Background::Kind::transparent;
    const vec4 caught = around(radiance(), {0.6f, 0});
    EXPECT_NEAR(caught.a, hidden, 0.015);
    EXPECT_EQ(caught.r, 0);
}

TEST_P(UnseenGround, WeighsASunAndALampByTheirLight) {
    settings.background.kind = Background::Kind::transparent;
    add_sun({-1, 0.6, 0}, 3 * std::hypot(1.0f, 0.6f) / 0.6f);
    scene.set(scene.create("lamp", {.translation = {0.7, 10, 0}}), Light{.intensity = 100});
    const Image<vec4> image = radiance();
    EXPECT_NEAR(around(image, {0.7f, 0}).a, 0.75, 0.02);
    EXPECT_EQ(around(image, {0.7f, 0.8f}).a, 0);
}

TEST_P(UnseenGround, IsDenoisedAndStaysClearWhereNoShadowFalls) {
    if (!Denoiser::lack().empty()) GTEST_SKIP() << Denoiser::lack();
    settings.background.kind = Background::Kind::transparent;
    settings.lighting.sun_size = 40;
    add_sun({-1, 1, 0}, 3);
    settings.samples = 256;
    const Image<vec4> truth = radiance();
    settings.samples = 4;
    const double noisy = distance(radiance(), truth);
    settings.denoise = true;
    const Image<vec4> clean = radiance();
    EXPECT_LT(distance(clean, truth), 0.7 * noisy);
    EXPECT_EQ(around(clean, {-0.8f, 0.8f}).a, 0);
}

INSTANTIATE_TEST_SUITE_P(Picture, EitherTracer, ::testing::Values(Mode::path, gpu_path), name_of_way);
INSTANTIATE_TEST_SUITE_P(Picture, UnseenGround, ::testing::Values(Mode::path, gpu_path), name_of_way);

}  // namespace
}  // namespace candela::testing
