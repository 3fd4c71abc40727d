#include "support/set.h"

namespace candela::testing {
namespace {

class Rasteriser : public SetTest {};

using GpuRasteriser = SetIn<Mode::raster>;

TEST_P(Rasteriser, SharedEdgesCoverEachPixelExactlyOnce) {
    Random random(11);
    Material veil = glowing(vec3(1));
    veil.alpha_mode = AlphaMode::blend;
    veil.base_colour.a = 0.5f;
    settings.resolution = {150, 130};
    scene.set(camera, Camera{});
    // From triangles that are clipped behind the camera down to those smaller than a pixel.
    for (const auto& [side, half] : {std::pair{4u, 500.0f}, {12u, 12.0f}, {150u, 12.0f}}) {
        const Entity sheet = add(patchwork(random, side, half), veil, {.rotation = dquat(dvec3(random.point(0.4f)))});
        const Image<vec4> image = radiance();
        for (const vec4& pixel : image.pixels()) ASSERT_FLOAT_EQ(pixel.r, 0.5f) << side;
        scene.destroy(sheet);
    }
}

TEST_P(Rasteriser, ItsListsGrowToHoldADeepStackOfLayers) {
    Material veil = glowing(vec3(1));
    veil.alpha_mode = AlphaMode::blend;
    veil.base_colour.a = 0.02f;
    settings.resolution = {64, 64};
    for (int i = 0; i < 40; ++i) add(square(2), veil, {.translation = {0, 0, 0.1 * i}});
    EXPECT_TRUE(near(around(radiance(), {0, 0}, 2), vec3(1 - std::pow(0.98f, 40.0f)), 1e-3f));
}

TEST_P(Rasteriser, OcclusionDarkensOnlyTheFootOfAWall) {
    surround(vec3(1));
    add(square(10), matte(vec3(0.2f)));
    add(cuboid({1, 3, 0.1f}), matte(vec3(0.2f)), {.translation = {-1.3, 0, 0.1}});
    settings.resolution = {128, 128};
    settings.raster.probes = 0;
    for (const Resolution resolution : {Resolution::full, Resolution::half}) {
        settings.raster.occlusion_resolution = resolution;
        const Image<vec4> image = radiance();
        EXPECT_NEAR(around(image, {-0.25f, 0}, 0.03f).r, 0.14, 0.035);
        EXPECT_TRUE(near(around(image, {0.6f, 0}), vec3(0.2f), 1e-3f));
        EXPECT_TRUE(near(around(image, {-0.45f, 0}), vec3(0.2f), 1e-3f));
    }
}

TEST_F(GpuRasteriser, ReflectionsShowAtEitherResolutionAndFadeWithRoughness) {
    add(square(0.4f), glowing(vec3(1)), {.translation = {0.5, 0, 0}});
    settings.resolution = {128, 128};
    settings.raster.probes = 0;
    const auto reflected = [&](float roughness, Resolution resolution) {
        const Entity glass = add(square(0.4f), {.metallic = 1, .roughness = roughness},
                                 {.translation = {-0.3, 0, 0.5}, .rotation = dquat(dvec3(0, 1.07, 0))});
        settings.raster.reflection_resolution = resolution;
        const float found = around(radiance(), {-0.3f, 0}, 0.04f).r;
        scene.destroy(glass);
        return found;
    };
    EXPECT_NEAR(reflected(0, Resolution::full), 1, 0.03);
    EXPECT_NEAR(reflected(0, Resolution::half), 1, 0.03);
    EXPECT_GT(reflected(0.3f, Resolution::half), 0.5f);
    EXPECT_EQ(reflected(0.6f, Resolution::full), 0);
}

TEST_P(Rasteriser, HundredsOfLampsLightTheSameWhetherClusteredOrNot) {
    Random random(3);
    scene.set(camera, Camera{});
    add(square(30), matte(vec3(1)), {.rotation = dquat(dvec3(-1, 0, 0))});
    for (int i = 0; i < 400; ++i) {
        scene.set(scene.create("lamp", {.translation = random.point(6), .rotation = dquat(dvec3(random.point(3)))}),
                  Light{.kind = i % 2 == 0 ? Light::Kind::point : Light::Kind::spot,
                        .range = i % 20 == 1 ? 1e3f : 1 + random.unit(),
                        .outer_angle = 1.5f * random.unit()});
    }
    settings.resolution = {96, 64};
    settings.raster = {.lamp_shadows = 0, .probes = 0};
    const Image<vec4> clustered = radiance();
    EXPECT_GT(around(clustered, {0, 0}, 2).r, 0.01f);

    // The view of the lamps is red wherever a pixel has 32 or more to look at.
    const auto crowded = [&] {
        settings.show = Inspection::lamps;
        const Image<Rgba8> picture = still(Colours::srgb).picture;
        return std::ranges::count(picture.pixels(), Rgba8(255, 0, 0, 255));
    };
    settings.raster.lamp_clusters = false;
    EXPECT_LT(distance(radiance(), clustered), 1e-6);
    if (!GetParam().on_gpu) return;
    EXPECT_GT(crowded(), 5000);
    settings.raster.lamp_clusters = true;
    EXPECT_LT(crowded(), 100);
}

TEST_P(Rasteriser, AMeshThatMovesAwayLeavesNoShadeBehind) {
    surround(vec3(1));
    add(square(1.5f), matte(vec3(0.5f)));
    Material lid = matte(vec3(0));
    lid.double_sided = true;
    const Entity entity = scene.create("lid", {.translation = {0, 0, 0.4}, .scale = dvec3(2)});
    const std::shared_ptr<const Model> model = flapping_square(lid);
    scene.set(camera, Transform{.translation = {0, 0, 0.2}});
    settings.raster.antialiasing = false;
    Live live(*this);
    const auto floor_at = [&](float time) {
        scene.set(entity, ModelInstance{model, time});
        live.draw();
        return around(live.film().lit, {0.6f, -0.5f}).r;
    };
    EXPECT_LT(floor_at(0), 0.35f);
    EXPECT_GT(floor_at(1), 0.42f);
}

TEST_P(Rasteriser, ProbesFillAnIrradianceVolume) {
    add(square(100), matte(vec3(1)));
    scene.set(scene.create("volume", {.translation = {7, 0, 1}}), IrradianceVolume{{2, 2, 1}});
    settings.raster.probes = 200;
    Live live(*this);
    live.draw();
    const ProbeGrid& grid = live.stage.probes();
    EXPECT_GT(grid.count(), 100);
    EXPECT_LT(glm::distance(grid.position(0), dvec3(5, -2, 0)), 1.5 * grid.spacing);
    EXPECT_LT(glm::distance(grid.position(grid.count() - 1), dvec3(9, 2, 2)), 1.5 * grid.spacing);
}

TEST_P(Rasteriser, RoughGlassBlursWhatIsBehindIt) {
    Material frosted = clear_glass(false);
    frosted.roughness = 0.5f;
    add(square(2), frosted, {.translation = {0, 0, 3}});
    add(square(2), glowing(vec3(1)), {.translation = {-2, 0, 0}});
    settings.resolution = {128, 128};
    settings.raster.probes = 0;
    const Image<vec4> image = radiance();
    EXPECT_NEAR(around(image, {0.03f, 0}, 0.02f).r, 0.3, 0.15);
    EXPECT_NEAR(around(image, {-0.7f, 0}).r, 0.96, 0.02);
}

TEST_P(Rasteriser, AgreesWithThePathTracerOnALoneGlossyBall) {
    add(ball(0.95f), {.base_colour = {0.8f, 0.3f, 0.1f, 1}, .metallic = 0, .roughness = 0.4f});
    add_sun({1, 1, 1}, 3);
    settings.environment.kind = EnvironmentChoice::Kind::studio;
    const Image<vec4> drawn = radiance();
    settings.mode = Mode::path;
    settings.device = {};
    settings.samples = 256;
    const Image<vec4> traced = radiance();
    for (const vec2 place : {vec2(0, 0), vec2(0.4f, 0.4f), vec2(-0.5f, 0.2f), vec2(0, -0.5f)})
        EXPECT_TRUE(near(around(drawn, place, 0.2f), around(traced, place, 0.2f), 0.08f));
}

INSTANTIATE_TEST_SUITE_P(Picture, Rasteriser, ::testing::Values(Mode::raster, cpu_raster), name_of_way);

}  // namespace
}  // namespace candela::testing
