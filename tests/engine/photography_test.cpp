// The environment, the sun and the background.

#include "engine/denoiser.h"
#include "io/image_file.h"
#include "support/files.h"
#include "support/set.h"

namespace candela::testing {
namespace {

using shading::pi;

class Photography : public SetTest {
protected:
    // It is 1 on the side of +X, and black on the other. The camera sees 45 degrees each way.
    void light_from_the_right() {
        Image<vec4> map({128, 64});
        for (uint32_t i = 0; i < 128 * 64; ++i) map.pixels()[i] = vec4(i % 128 >= 32 && i % 128 < 96 ? 1 : 0);
        value_or_fail(save_layers(folder / "half.exr", std::array{ExrLayer{{"R", "G", "B"}, &map}}));
        settings.environment = {.kind = EnvironmentChoice::Kind::file, .file = folder / "half.exr"};
        scene.set(camera, Camera{.vertical_fov = pi / 2});
        add(square(3), matte(vec3(1)));
    }

    Folder folder;
};

TEST_P(Photography, TurningAndDimmingTheEnvironmentChangeItsLightAndItsPicture) {
    light_from_the_right();
    EXPECT_NEAR(around(radiance(), {0, 0}, 0.2f).r, 0.5, 0.02);
    settings.lighting = {.rotation = -90, .strength = 0.25f};
    const Image<vec4> image = radiance();
    EXPECT_NEAR(around(image, {0, 0}, 0.2f).r, 0.25, 0.01);
    EXPECT_EQ(around(image, {0.7f, 0}).r, 0);
}

TEST_P(Photography, BlurSoftensTheBackgroundAndNotItsReflection) {
    light_from_the_right();
    add(square(2), white_mirror(), {.translation = {0, 0, 1}});
    settings.lighting.blur = 20;
    const Image<vec4> image = radiance();
    // One deviation from an edge, a Gaussian has 0.16 beyond it.
    EXPECT_NEAR(around(image, {-std::tan(pi / 9), 0}, 0.05f).r, 0.16, 0.03);
    EXPECT_NEAR(around(image, {-0.15f, 0}, 0.05f).r, 0, 0.01);
}

TEST_P(Photography, EdgesKeepTheirColourOverATransparentBackground) {
    surround({0.2f, 5, 0.2f});
    add(ball(0.8f), glowing({0.5f, 0.1f, 0.3f}));
    settings.background.kind = Background::Kind::transparent;
    settings.tonemap = ToneMap::none;
    settings.samples = 16;
    settings.denoise = Denoiser::lack().empty();
    const Image<Rgba8> picture = still(Colours::srgb).picture;
    const ivec2 middle(picture[16, 16]);
    int edges = 0;
    for (const Rgba8& pixel : picture.pixels()) {
        if (pixel.a == 0 || pixel.a == 255) continue;
        ++edges;
        ASSERT_NEAR(pixel.r, middle.x, 6) << "at alpha " << +pixel.a;
        ASSERT_NEAR(pixel.g, middle.y, 6) << "at alpha " << +pixel.a;
    }
    EXPECT_GT(edges, 50);
}

INSTANTIATE_TEST_SUITE_P(Picture, Photography, ::testing::Values(Mode::path, gpu_path, Mode::raster, cpu_raster),
                         name_of_way);

class RaysOfLight : public SetTest {};

TEST_P(RaysOfLight, APenumbraIsAsWideAsTheSunLooksFromIt) {
    settings.bounces = 0;
    settings.samples = 16;
    settings.lighting.sun_size = glm::degrees(2 * std::atan(0.1f));
    add(square(2), matte(vec3(1)));
    add(square(2), matte(vec3(0)), {.translation = {-2, 3, 4}, .scale = {1, 0.5, 1}});
    add_sun({0, 3, 4}, pi / 0.8f);
    const Image<vec4> image = radiance();
    EXPECT_NEAR(around(image, {-0.75f, 0}).r, 0, 0.01);
    EXPECT_NEAR(around(image, {-0.25f, 0}).r, 0.2, 0.06);
    EXPECT_NEAR(around(image, {0.25f, 0}).r, 0.8, 0.06);
    EXPECT_NEAR(around(image, {0.75f, 0}).r, 1, 0.01);
}

TEST_P(RaysOfLight, AMirrorShowsWhatIsBehindTheCamera) {
    add(square(2), white_mirror());
    add(square(2), glowing({0, 2, 0}), {.translation = {2, 0, 20}, .scale = {1, 1, -1}});
    const Image<vec4> image = radiance();
    EXPECT_TRUE(near(around(image, {0.5f, 0}), {0, 2, 0}, 0.01f));
    EXPECT_TRUE(near(around(image, {-0.5f, 0}), vec3(0), 0));
}

TEST_P(RaysOfLight, EveryLampCastsAShadow) {
    settings.bounces = 0;
    settings.raster.lamp_shadows = 0;
    add(square(2), matte(vec3(1)));
    add(square(1), matte(vec3(0)), {.translation = {0, 3, 4}});
    scene.set(scene.create("hidden", {.translation = {0, 30, 40}}), Light{.colour = {1, 0, 0}, .intensity = 2500 * pi});
    scene.set(scene.create("open", {.translation = {0, -30, 40}}), Light{.colour = {0, 1, 0}, .intensity = 2500 * pi});
    const vec4 found = around(radiance(), {0, 0}, 0.3f);
    EXPECT_NEAR(found.r, 0, 0.02);
    EXPECT_NEAR(found.g, 0.8, 0.02);
}

INSTANTIATE_TEST_SUITE_P(Picture, RaysOfLight, ::testing::Values(Mode::path, gpu_path, Mode::hybrid), name_of_way);

TEST(TracedClouds, AreTheSameForTheTracersAsForTheRasteriser) {
    const auto picture = [](Way way, float coverage) {
        Set set(way);
        set.scene.set(set.camera, Transform{.rotation = dquat(dvec3(0.7, 0, 0))});
        set.scene.set(set.camera, Camera{});
        set.add(ball(0.1f), matte(vec3(1)), {.translation = {0, 0.64, -0.76}});
        set.add_sun({1, 1, 1}, 3);
        set.settings.environment.kind = EnvironmentChoice::Kind::sky;
        set.settings.clouds.coverage = coverage;
        set.settings.samples = 8;
        return set.radiance();
    };
    const Image<vec4> drawn = picture(Mode::raster, 0.6f);
    const double cloudiness = distance(picture(Mode::path, 0), drawn);
    EXPECT_LT(distance(picture(Mode::path, 0.6f), drawn), 0.15 * cloudiness);
    EXPECT_LT(distance(picture(gpu_path, 0.6f), drawn), 0.15 * cloudiness);
}

}  // namespace
}  // namespace candela::testing
