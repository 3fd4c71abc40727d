#include "support/set.h"

namespace candela::testing {
namespace {

class Post : public SetTest {
protected:
    Post() { settings.raster.probes = 0; }
};

using GpuPost = SetIn<Mode::raster>;

TEST_P(Post, FramesSettleOnEachPixelsShareOfAnEdge) {
    add(square(2), glowing(vec3(1)), {.translation = {-2 + 1.0 / 32, 0, 0}});
    settings.samples.reset();
    Live live(*this);
    int frames = 1;
    while (!live.draw().settled && frames < 200) ++frames;
    EXPECT_LT(frames, 100);
    // A tent over an edge that runs through the middle of a pixel.
    const Image<vec4> image = live.film().lit;
    EXPECT_NEAR((image[16, 16].r), 0.5, 0.03);
    EXPECT_NEAR((image[15, 16].r), 1, 0.01);
    EXPECT_NEAR((image[17, 16].r), 0, 0.01);
}

// Stripes stay stripes only where the history is fetched from where they were.
TEST_F(GpuPost, HistoryFollowsAMovingMeshAndAMovingCameraAndLeavesNoTrail) {
    settings.raster.probes = 0;
    Material striped = glowing(vec3(1));
    striped.texture(Slot::emission) =
        painted({16, 1}, Encoding::linear, [](uint32_t x, uint32_t /*y*/) { return Rgba8(vec3(x % 2 * 255), 255); });
    striped.texture(Slot::emission).nearest = true;
    const Entity stripes = add(square(0.5f), striped);
    settings.resolution = {64, 64};
    Live live(*this);
    const auto expect_card_at = [&](uint32_t left) {
        const Image<vec4> image = live.film().lit;
        for (uint32_t x = left + 4; x < left + 28; x += 4) EXPECT_GT((image[x + 2, 32].r - image[x, 32].r), 0.55f) << x;
        EXPECT_LT((image[left + 35, 32].r + image[left - 3, 32].r), 0.01f);
    };
    for (int i = 0; i <= 12; ++i) {
        scene.set(stripes, Transform{.translation = {i / 32.0, 0, 0}});
        live.draw();
    }
    expect_card_at(28);
    for (int i = 1; i <= 20; ++i) {
        scene.set(camera, Transform{.translation = {i / 32.0, 0, 10}});
        live.draw();
    }
    expect_card_at(8);
}

TEST_F(GpuPost, MotionVectorsFollowJointsAndMorphTargets) {
    const Entity entity = scene.create("model");
    const std::shared_ptr<const Model> model = flapping_square(matte(vec3(1)));
    settings.raster.probes = 0;
    settings.show = Inspection::motion;
    settings.resolution = {64, 64};
    Live live(*this, Shot::Purpose::picture);
    const auto motion = [&](float time) {
        scene.set(entity, ModelInstance{model, time});
        live.draw();
        return (vec2(live.film().picture[32, 26]) / 255.0f - 0.5f) * 32.0f;
    };
    motion(0);
    // At half a second the middle of the picture is 0.595 of the way across the square, and a unit is 32 pixels.
    const vec2 moved = motion(0.5f);
    EXPECT_NEAR(moved.x, 32 * 0.15 * 0.405, 0.2);
    EXPECT_NEAR(moved.y, 32 * 0.25 * 0.595, 0.2);
    EXPECT_LT(glm::length(motion(0.5f)), 0.1);
}

TEST_P(Post, ASmallerRenderScaleGivesThePictureItsOwnSizeAndShape) {
    add(square(0.5f), glowing(vec3(1)));
    settings.resolution = {64, 32};
    settings.raster.render_scale = 0.5f;
    const Image<vec4> image = radiance();
    ASSERT_EQ(image.size(), settings.resolution);
    EXPECT_NEAR(around(image, {0, 0}, 2).r, 0.125, 1e-3);
    EXPECT_NEAR((image[24, 16].r), 0.75, 1e-3);
}

TEST_P(Post, BloomSpreadsOnlyTheLightAboveWhiteAndAddsNone) {
    const Entity lamp = add(square(1.0f / 16), glowing(vec3(0.9f)));
    settings.resolution = {128, 128};
    settings.tonemap = ToneMap::none;
    settings.look.bloom = 0.5f;
    const auto glow = [&] {
        const Image<Rgba8> picture = still(Colours::srgb).picture;
        float sum = 0;
        for (const Rgba8& pixel : picture.pixels()) sum += linear_from_srgb(static_cast<float>(pixel.r) / 255);
        return sum / 64;
    };
    EXPECT_NEAR(glow(), 0.9, 0.01);
    scene.destroy(lamp);
    add(square(1.0f / 16), glowing(vec3(3)));
    // Half of the 2 above white spreads, and some of that falls on the lamp, which shows as 1.
    EXPECT_NEAR(glow(), 1.7, 0.25);
    settings.raster.bloom = false;
    EXPECT_NEAR(glow(), 1, 0.01);
}

TEST_P(Post, ACameraTakesTheLookOfTheVolumesAroundIt) {
    add(square(20), glowing(vec3(0.1f)));
    settings.tonemap = ToneMap::none;
    scene.set(scene.create("hall", {.translation = {0, 0, 10}}),
              PostVolume{{.half_size = vec3(2), .blend = 2}, {.exposure = 2}});
    scene.set(scene.create("nook", {.translation = {-2, 0, 10}}),
              PostVolume{{Volume::Shape::sphere, vec3(1), 0, 1}, {.exposure = -1}});
    Live live(*this, Shot::Purpose::picture);
    for (const auto& [x, shown] : {std::pair{0.0, 0.4f}, {3, 0.2f}, {5, 0.1f}, {-1.5, 0.05f}}) {
        scene.set(camera, Transform{.translation = {x, 0, 10}});
        live.draw();
        EXPECT_NEAR((live.film().picture[16, 16].r), srgb_byte(shown), 1) << x;
    }
}

INSTANTIATE_TEST_SUITE_P(Picture, Post, ::testing::Values(Mode::raster, cpu_raster), name_of_way);

}  // namespace
}  // namespace candela::testing
