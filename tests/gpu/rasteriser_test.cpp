#include "engine/stage.h"
#include "scene/follower.h"
#include "support/random.h"
#include "support/set.h"

namespace candela::testing {
namespace {

class Rasteriser : public ::testing::Test, public Set {
protected:
    Rasteriser() : Set(Mode::raster) {}
};

// A sheet of uneven cells that faces +Z.
Geometry patchwork(Random& random, uint32_t side, float half) {
    Geometry geometry;
    for (uint32_t y = 0; y <= side; ++y) {
        for (uint32_t x = 0; x <= side; ++x) {
            const vec2 place = (vec2(x, y) + 0.4f * random.square()) / static_cast<float>(side);
            geometry.vertices.push_back({vec3((2.0f * place - 1.0f) * half, 0)});
            if (x == side || y == side) continue;
            const uint32_t corner = y * (side + 1) + x;
            geometry.triangles.emplace_back(corner, corner + 1, corner + side + 2);
            geometry.triangles.emplace_back(corner, corner + side + 2, corner + side + 1);
        }
    }
    return geometry;
}

TEST_F(Rasteriser, SharedEdgesCoverEachPixelExactlyOnce) {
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

TEST_F(Rasteriser, ItsListsGrowToHoldADeepStackOfLayers) {
    Material veil = glowing(vec3(1));
    veil.alpha_mode = AlphaMode::blend;
    veil.base_colour.a = 0.02f;
    settings.resolution = {64, 64};
    for (int i = 0; i < 40; ++i) add(square(2), veil, {.translation = {0, 0, 0.1 * i}});
    EXPECT_TRUE(near(around(radiance(), {0, 0}, 2), vec3(1 - std::pow(0.98f, 40.0f)), 1e-3f));
}

TEST_F(Rasteriser, ShadowsAreDrawnAgainOnlyWhenTheyMustBe) {
    add(square(40), matte(vec3(1)));
    const Entity caster = add(square(0.4f), matte(vec3(1)), {.translation = {0, 3, 4}});
    const Entity sun = add_sun({0, 3, 4}, 3);
    settings.raster.probes = 0;
    Stage stage(settings, Shot::Purpose::radiance, 1);
    Follower follower;
    const auto expect = [&](bool redrawn, vec2 shadow) {
        stage.show(follower.take_snapshot(scene));
        EXPECT_EQ(std::ranges::contains(stage.draw().passes, "shadows", &PassTime::name), redrawn);
        const Image<vec4> image = stage.renderer().take_film().lit;
        EXPECT_EQ(around(image, shadow, 0.25f).r, 0);
        EXPECT_GT(around(image, shadow + vec2(0, 0.7f)).r, 0.5f);
    };
    expect(true, {0, 0});
    scene.set(camera, Transform{.translation = {0.01, 0, 10}});
    expect(false, {0, 0});
    scene.set(camera, Transform{.translation = {0.7, 0, 10}});
    expect(true, {-0.7f, 0});
    scene.set(caster, Transform{.translation = {1.4, 3, 4}});
    expect(true, {0.7f, 0});
    scene.set(sun, Transform{.rotation = dquat(dvec3(0, 0, 1), glm::normalize(dvec3(0.7, 3, 4)))});
    expect(true, {0, 0});
}

TEST_F(Rasteriser, OcclusionDarkensOnlyTheFootOfAWall) {
    surround(vec3(1));
    add(square(10), matte(vec3(0.2f)));
    add(cuboid({1, 3, 0.1f}), matte(vec3(0.2f)), {.translation = {-1.3, 0, 0.1}});
    settings.resolution = {128, 128};
    settings.raster.probes = 0;
    const Image<vec4> image = radiance();
    EXPECT_NEAR(around(image, {-0.25f, 0}, 0.03f).r, 0.13, 0.035);
    EXPECT_TRUE(near(around(image, {0.6f, 0}), vec3(0.2f), 1e-3f));
    EXPECT_TRUE(near(around(image, {-0.45f, 0}), vec3(0.2f), 1e-3f));
}

TEST_F(Rasteriser, RoughGlassBlursWhatIsBehindIt) {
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

TEST_F(Rasteriser, AgreesWithThePathTracerOnALoneGlossyBall) {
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

}  // namespace
}  // namespace candela::testing
