#include "cpu/instructions.h"
#include "engine/denoiser.h"
#include "engine/open_model.h"
#include "support/set.h"

namespace candela::testing {
namespace {

using shading::pi;

class PathTracer : public ::testing::Test, public Set {
protected:
    void show_example() {
        scene.destroy(camera);
        value_or_fail(open_model(scene, {CANDELA_SOURCE "/examples/still_life.glb"}));
        surround(vec3(0.5f));
        settings.resolution = {53, 30};
        settings.samples = 8;
    }
};

double distance(const Image<vec4>& one, const Image<vec4>& other) {
    double sum = 0;
    for (size_t i = 0; i < one.pixels().size(); ++i)
        sum += glm::distance(glm::min(one.pixels()[i], 1.0f), glm::min(other.pixels()[i], 1.0f));
    return sum / static_cast<double>(one.pixels().size());
}

TEST_F(PathTracer, EachBounceInAGlowingRoomAddsOneTermOfTheSeries) {
    Material wall = matte(vec3(0.5f));
    wall.emission = vec3(1);
    wall.double_sided = true;
    add(cuboid(vec3(12)), wall);
    for (const auto& [bounces, sum] : {std::pair{0, 1.5f}, {1, 1.75f}, {30, 2.0f}}) {
        settings.bounces = bounces;
        EXPECT_TRUE(near(around(radiance(), {0, 0}, 1), vec3(sum), 0.005f)) << " after " << bounces;
    }
}

TEST_F(PathTracer, LightComesInThroughAShellThatTheCameraSeesThrough) {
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

TEST_F(PathTracer, ASlabOfGlassAbsorbsByBeersLaw) {
    Material glass = clear_glass(true);
    glass.attenuation_colour = {1, 0.5f, 0.25f};
    glass.attenuation_distance = 1;
    add(cuboid({2, 2, 1}), glass, {.translation = {0, 0, 2}});
    add(square(2), glowing(vec3(1)));
    const vec3 kept(1, 0.25f, 0.0625f);
    EXPECT_TRUE(near(around(radiance(), {0, 0}, 1), 0.96f * 0.96f * kept / (1.0f - 0.0016f * kept * kept), 0.015f));
}

TEST_F(PathTracer, AGlassBallTurnsWhatIsBehindItOver) {
    add(ball(0.9f), clear_glass(true), {.translation = {0, 0, 5}});
    add(square(10), glowing({1, 0, 0}), {.translation = {-10, 0, 0}});
    const Image<vec4> image = radiance();
    EXPECT_GT(around(image, {0.4f, 0}).r, 0.85f);
    EXPECT_LT(around(image, {-0.4f, 0}).r, 0.02f);
}

TEST_F(PathTracer, SunlightComesThroughATintedWindow) {
    Material pane = clear_glass(false);
    pane.base_colour = {1, 0.5f, 0, 1};
    add(square(2), matte(vec3(1)));
    add(square(1), pane, {.translation = {0, 3, 4}});
    add_sun({0, 3, 4}, pi / 0.8f);
    settings.bounces = 0;
    EXPECT_TRUE(near(around(radiance(), {0, 0}), vec3(0.96f, 0.48f, 0), 0.005f));
}

TEST_F(PathTracer, ManyInstancesLookLikeAFewCopies) {
    const Entity first = add(ball(0.5f), {.base_colour = {0.9f, 0.5f, 0.2f, 1}, .metallic = 0, .roughness = 0.4f},
                             {{0.2, 0, 0}, dquat(dvec3(0.3, 0.2, 1)), {-1.5, 0.8, 1}});
    add_sun({1, 1, 1}, 3);
    const Image<vec4> alone = radiance();
    for (int i = 0; i < 600; ++i)
        scene.set(scene.create("far", {.translation = {-5 - i % 5, -5, -5}}), *scene.find<ModelInstance>(first));
    settings.bounces = 0;
    EXPECT_LT(distance(radiance(), alone), 1e-3);
}

TEST_F(PathTracer, GivesTheSameBytesOnAnyNumberOfThreads) {
    show_example();
    settings.samples.reset();
    settings.path.max_samples = 24;
    settings.threads = 1;
    const Image<vec4> one = radiance();
    settings.threads = 5;
    EXPECT_TRUE(radiance() == one);
    settings.seed = 1;
    EXPECT_FALSE(radiance() == one);
}

TEST_F(PathTracer, EveryInstructionSetFollowsTheSamePaths) {
    show_example();
    const Image<vec4> widest = radiance();
    for (const InstructionSet set : {InstructionSet::sse2, InstructionSet::avx2}) {
        settings.path.instructions = std::min(set, widest_instructions());
        EXPECT_LT(distance(radiance(), widest), 2e-3) << to_text(set);
    }
}

TEST_F(PathTracer, AdaptiveSamplingStopsEarlyOnlyWhereItIsClean) {
    show_example();
    settings.samples.reset();
    settings.path.max_samples = 48;
    EXPECT_GT(still(Colours::srgb).samples, 40);
    settings.camera.target = dvec3(0, 9, 2);
    EXPECT_EQ(still(Colours::srgb).samples, 16);
}

TEST_F(PathTracer, DenoisingBringsAPictureNearerTheTruth) {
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

TEST_F(PathTracer, AStoppedRenderKeepsAnEvenPicture) {
    add(square(2), glowing(vec3(3)));
    settings.samples = 1 << 20;
    std::atomic<bool> stop = false;
    const Monitor monitor{[&](std::string_view, double share) { stop = share > 1e-5; }, &stop};
    const Still stopped = value_or_fail(render_still(scene, settings, Colours::radiance, monitor));
    EXPECT_TRUE(stopped.partial);
    for (const vec4& pixel : stopped.radiance.pixels()) ASSERT_TRUE(near(pixel, vec3(3), 1e-4f));
}

}  // namespace
}  // namespace candela::testing
