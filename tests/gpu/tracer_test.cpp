#include <gmock/gmock.h>

#include "engine/devices.h"
#include "support/set.h"

namespace candela::testing {
namespace {

class GpuTracer : public ::testing::Test, public Set {
protected:
    GpuTracer() : Set(gpu_path) {}

    Entity add_noisy_corner() {
        surround(vec3(1));
        add(square(2), matte(vec3(0.8f)));
        return add(ball(0.5f), matte(vec3(0.5f)), {.translation = {0, 0, 0.5}});
    }
};

TEST_F(GpuTracer, FollowsTheSamePathsAsTheCpu) {
    show_example();
    const Image<vec4> on_gpu = radiance();
    settings.device.kind = DeviceChoice::Kind::cpu;
    const Image<vec4> on_cpu = radiance();
    settings.seed = 1;
    EXPECT_LT(distance(on_gpu, on_cpu), 0.1 * distance(radiance(), on_cpu));
}

TEST_F(GpuTracer, AddsSamplesUntilAnythingChanges) {
    const Entity shape = add_noisy_corner();
    const Entity sun = add_sun({1, 1, 1}, 1);
    settings.samples = 2;
    Live live(*this);
    const std::vector<std::function<void()>> changes{
        [&] { scene.set(camera, Transform{.translation = {0.1, 0, 10}}); },
        [&] { scene.set(shape, Transform{.translation = {0.2, 0, 0.5}}); },
        [&] { scene.set(shape, *scene.find<ModelInstance>(add(ball(0.5f), matte(vec3(1))))); },
        [&] { scene.set(sun, Light{.kind = Light::Kind::sun, .intensity = 2}); },
        [&] { settings.resolution = {24, 32}; },
        [&] { settings.bounces = 2; },
        [&] { settings.lighting.strength = 2; },
        [&] { settings.camera.f_stop = 1; },
    };
    EXPECT_EQ(live.draw().samples, 2);
    for (size_t i = 0; i < changes.size(); ++i) {
        settings.look.contrast += 0.1f;
        EXPECT_EQ(live.draw().samples, 4) << i;
        changes[i]();
        EXPECT_EQ(live.draw().samples, 2) << i;
    }
}

TEST_F(GpuTracer, ItsDenoiserCleansMovingFramesAndThenGivesWayToTheTruth) {
    add_noisy_corner();
    settings.resolution = {64, 64};
    settings.samples = 1;
    const auto after_moving = [&](Live& live) {
        for (int i = 7; i >= 0; --i) {
            scene.set(camera, Transform{.translation = {0.05 * i, 0, 10}});
            live.draw();
        }
        return live.film().lit;
    };
    Live raw(*this);
    const Image<vec4> noisy = after_moving(raw);
    settings.denoise = true;
    Live live(*this);
    const Image<vec4> moving = after_moving(live);
    settings.samples = 8;
    for (int i = 0; i < 20; ++i) live.draw();

    settings = {.mode = Mode::path,
                .device = {DeviceChoice::Kind::cpu},
                .resolution = {64, 64},
                .samples = 256,
                .denoise = false,
                .environment = settings.environment,
                .exposure = 0,
                .path = settings.path};
    const Image<vec4> truth = radiance();
    EXPECT_LT(distance(moving, truth), 0.3 * distance(noisy, truth));
    EXPECT_LT(distance(live.film().lit, truth), 0.5 * distance(moving, truth));
}

TEST_F(GpuTracer, ItsDenoisersHistoryFollowsTheCameraAndLeavesNoTrailOfAShadow) {
    add(square(4), matte(vec3(1)));
    add(square(2), matte(vec3(0)), {.translation = {-2, 6, 8}});
    add_sun({0, 3, 4}, shading::pi / 0.8f);
    settings.bounces = 0;
    settings.samples = 1;
    settings.denoise = true;
    Live live(*this);
    for (int i = 6; i >= 0; --i) {
        scene.set(camera, Transform{.translation = {0.125 * i, 0, 10}});
        live.draw();
    }
    const Image<vec4> image = live.film().lit;
    EXPECT_NEAR(around(image, {-0.25f, 0}).r, 0, 0.05);
    EXPECT_NEAR(around(image, {0.25f, 0}).r, 1, 0.05);
}

TEST_F(GpuTracer, CompactsStillMeshesRefitsSkinnedOnesAndPlacesMovedOnes) {
    const Entity model = scene.create("model");
    const std::shared_ptr<const Model> flapping = flapping_square(glowing({1, 0, 0}));
    scene.set(model, ModelInstance{flapping, 0});
    const Entity shape = add(square(0.1f), glowing({0, 1, 0}), {.translation = {-0.8, -0.8, 0}});
    settings.samples = 1;
    Live live(*this);
    EXPECT_EQ(passes_named(live.draw(), "compact"), 1);
    EXPECT_EQ(passes_named(live.draw(), "top level"), 0);

    scene.set(model, ModelInstance{flapping, 1});
    FrameReport report = live.draw();
    EXPECT_EQ(passes_named(report, "refit"), 1);
    EXPECT_EQ(passes_named(report, "bottom levels"), 0);
    EXPECT_EQ(around(live.film().lit, {0.25f, 0.65f}).r, 1);

    for (const double x : {0.0, 0.8}) {
        scene.set(shape, Transform{.translation = {x, -0.8, 0}});
        report = live.draw();
        EXPECT_EQ(around(live.film().lit, {x, -0.8}, 0.05f).g, 1);
    }
    EXPECT_EQ(passes_named(report, "bottom levels"), 0);
}

TEST_F(GpuTracer, SplitsLongWorkIntoWavesThatChangeNothing) {
    add_noisy_corner();
    settings.resolution = {96, 96};
    settings.samples = 1;
    EXPECT_GT(passes_named(Live(*this).draw(), "gather"), 1);
    Live live(*this);
    live.draw();
    EXPECT_TRUE(total_radiance(live.film(), vec4(0)) == radiance());
}

TEST_F(GpuTracer, SaysWhenASceneIsTooLargeAndLeavesItToTheCpuOnlyUnderAuto) {
    Random random(1);
    add(patchwork(random, 500, 1), matte(vec3(1)));
    settings.gpu_memory = 8;
    const Result<Still> refused = render_still(scene, settings, Colours::radiance);
    ASSERT_FALSE(refused);
    EXPECT_THAT(refused.error().message, ::testing::ContainsRegex("more than the 8 MiB.*--device cpu"));
    settings.device.kind = DeviceChoice::Kind::automatic;
    EXPECT_THAT(fall_back_or_fail(refused.error(), settings), ::testing::HasSubstr("so the CPU draws it"));
}

TEST_F(GpuTracer, TexturesLoseTheirLargestLevelsToFitTheGpu) {
    Material material = glowing(vec3(1));
    for (const Slot slot : {Slot::emission, Slot::base_colour})
        material.texture(slot) = painted(uvec2(4096), Encoding::srgb,
                                         [](uint32_t x, uint32_t) { return Rgba8(x < 2048 ? 255 : 0, 0, 0, 255); });
    add(square(1), material);
    settings.gpu_memory = 160;
    const Still drawn = still(Colours::radiance);
    EXPECT_THAT(drawn.warnings, ::testing::ElementsAre(::testing::HasSubstr("more than 2048 pixels")));
    EXPECT_TRUE(near(around(drawn.radiance, {-0.5, 0}), {1, 0, 0}, 0.01f));
}

TEST(Hybrid, OcclusionComesFromWhatTheCameraCannotSee) {
    const auto beside_a_hidden_wall = [](Mode mode) {
        Set set(mode);
        set.surround(vec3(1));
        set.settings.raster.probes = 0;
        set.add(square(30), matte(vec3(0.1f)));
        set.add(cuboid({1, 10, 5}), matte(vec3(0)), {.translation = {2.05, 0, 0}});
        return around(set.radiance(), {0.85f, 0}, 0.15f).r;
    };
    EXPECT_NEAR(beside_a_hidden_wall(Mode::raster), 0.1, 0.002);
    EXPECT_NEAR(beside_a_hidden_wall(Mode::hybrid), 0.058, 0.01);
}

TEST(Raster, TheEnvironmentsLightHasASwitchThatLeavesTheBackground) {
    Set set(Mode::raster);
    set.surround(vec3(1));
    set.add(ball(0.5f), {.metallic = 0.5f, .roughness = 0.5f});
    set.settings.raster.probes = 0;
    set.settings.raster.environment_light = false;
    const Image<vec4> image = set.radiance();
    EXPECT_TRUE(near(around(image, {0, 0}), vec3(0), 0));
    EXPECT_TRUE(near(around(image, {0.8f, 0.8f}), vec3(1), 0));
}

}  // namespace
}  // namespace candela::testing
