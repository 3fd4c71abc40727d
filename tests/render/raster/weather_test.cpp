#include "support/set.h"

namespace candela::testing {
namespace {

class Weather : public SetTest {
protected:
    Weather() { settings.raster.probes = 0; }
};

Transform looking_up() { return {.rotation = dquat(dvec3(glm::half_pi<double>(), 0, 0))}; }

TEST_P(Weather, TheSkyAndItsLightFollowAMovingSun) {
    const Entity sun = add_sun({1, 0.3, 0}, 10);
    add(square(0.03f), white_mirror(), {.translation = {0, 0, 9}});
    scene.set(camera, Camera{.vertical_fov = 0.5f});
    scene.set(camera, Transform{.translation = {0, -0.1, 10}, .rotation = dquat(dvec3(0.2, 0, 0))});
    settings.environment.kind = EnvironmentChoice::Kind::sky;
    settings.raster.antialiasing = false;
    settings.resolution = {64, 64};
    Live live(*this);
    live.draw();
    const vec4 before = around(live.film().lit, {0, 0.6f});
    scene.set(sun, Transform{.rotation = dquat(dvec3(0, 0, 1), glm::normalize(dvec3(0.1, 0.5, -1)))});
    EXPECT_EQ(passes_named(live.draw(), "environment"), 1);
    const Image<vec4> after = live.film().lit;
    EXPECT_EQ(passes_named(live.draw(), "environment"), 0);

    settings.mode = Mode::path;
    settings.device = {};
    settings.samples = 16;
    const Image<vec4> traced = radiance();
    EXPECT_TRUE(near(around(after, {0, 0.6f}), around(traced, {0, 0.6f}), 0.01f));
    EXPECT_TRUE(near(around(after, {0, -0.4f}, 0.05f), around(traced, {0, -0.4f}, 0.05f), 0.05f));
    EXPECT_FALSE(near(before, around(after, {0, 0.6f}), 0.1f));
}

TEST_P(Weather, CloudsHideAsMuchSkyAsTheyCoverAndTakeTheSunsColour) {
    scene.set(add_sun({0, 1, 0.3}, 1), Light{.kind = Light::Kind::sun, .colour = {1, 0, 0}, .intensity = 10});
    surround({0, 0, 1e-2f});
    scene.set(camera, Camera{.vertical_fov = 2.2f});
    scene.set(camera, looking_up());
    settings.resolution = {64, 64};
    const auto clouded = [&](const Clouds& clouds) {
        settings.clouds = clouds;
        const Image<vec4> image = radiance();
        EXPECT_EQ(around(image, {0, 0}, 2).g, 0);
        return static_cast<double>(
                   std::ranges::count_if(image.pixels(), [](const vec4& pixel) { return pixel.r > 0.1f; })) /
               (64 * 64);
    };
    EXPECT_EQ(clouded({}), 0);
    EXPECT_NEAR(clouded({.coverage = 0.25f}), 0.25, 0.2);
    EXPECT_NEAR(clouded({.coverage = 0.6f}), 0.7, 0.2);
    EXPECT_GT(clouded({.coverage = 1}), 0.98);
    EXPECT_LT(clouded({.coverage = 1, .density = 1e-4f}), 0.02);
    EXPECT_GT(clouded({.cirrus = 0.8f}), 0.2);

    // From above them, there are none overhead.
    scene.set(camera, Transform{.translation = {0, 3000, 0}, .rotation = looking_up().rotation});
    EXPECT_EQ(clouded({.coverage = 1}), 0);
    EXPECT_GT(clouded({.coverage = 1, .height = 4000}), 0.98);
}

TEST_P(Weather, CloudsMoveWithTheWindAndAnOvercastSkyGivesGreyLight) {
    add_sun({0, 1, 0.3}, 10);
    scene.set(camera, Camera{.vertical_fov = 1.5f});
    scene.set(camera, looking_up());
    settings.environment.kind = EnvironmentChoice::Kind::sky;
    settings.clouds = {.coverage = 0.5f, .wind = {20, 0}};
    Stage stage(settings, Shot::Purpose::radiance, 1);
    const auto seen = [&](double time, double x) {
        scene.set(camera, Transform{.translation = {x, 0, 0}, .rotation = looking_up().rotation});
        stage.show(take_snapshot(scene), time);
        stage.draw();
        return stage.renderer().take_film().lit;
    };
    const Image<vec4> first = seen(0, 0);
    EXPECT_NE(seen(50, 0), first);
    EXPECT_EQ(seen(50, 1000), first);

    // A wall that faces away from the sun.
    scene.set(camera, Transform{.translation = {0, 0, -1}, .rotation = dquat(dvec3(0, glm::pi<double>(), 0))});
    add(square(2), matte(vec3(1)), {.rotation = dquat(dvec3(0, glm::pi<double>(), 0))});
    const auto blueness = [&](float coverage) {
        settings.clouds.coverage = coverage;
        const vec4 light = around(radiance(), {0, 0});
        return light.b / light.r;
    };
    EXPECT_LT(blueness(1), 0.9f * blueness(0));
}

TEST_P(Weather, FogDimsByBeersLawAndThinsWithHeight) {
    add(square(2), glowing(vec3(1)));
    settings.fog = {.density = 0.1f, .height = 0.5f};
    const Image<vec4> dark = radiance();
    for (const uint32_t row : {4u, 16u, 24u}) {
        const float height = 1 - (static_cast<float>(row) + 0.5f) / 16;
        EXPECT_TRUE(near(dark[16, row], vec3(std::exp(-10 * 0.1f * std::exp(-height / 0.5f))), 0.01f));
    }
    // Where all is equally bright, fog that absorbs nothing changes nothing.
    surround(vec3(1));
    add(square(0.5f), clear_glass(false), {.translation = {0, 0, 4}});
    settings.fog.colour = vec3(1);
    EXPECT_TRUE(near(around(radiance(), {0, 0}), vec3(1), 0.01f));
}

INSTANTIATE_TEST_SUITE_P(Picture, Weather, ::testing::Values(Mode::raster, cpu_raster), name_of_way);

}  // namespace
}  // namespace candela::testing
