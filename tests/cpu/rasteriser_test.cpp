#include "cpu/instructions.h"
#include "support/allocations.h"
#include "support/files.h"
#include "support/set.h"

namespace candela::testing {
namespace {

using CpuRasteriser = SetIn<cpu_raster>;

TEST_F(CpuRasteriser, GivesTheSameBytesOnAnyNumberOfThreadsAndTheSamePictureWithAnyInstructions) {
    show_example();
    settings.resolution = {200, 140};
    settings.raster.probes = 64;
    settings.threads = 1;
    const Image<vec4> one = radiance();
    settings.threads = 5;
    EXPECT_TRUE(radiance() == one);
    for (const InstructionSet set : {InstructionSet::sse2, InstructionSet::avx2}) {
        settings.path.instructions = std::min(set, widest_instructions());
        EXPECT_LT(distance(radiance(), one), 2e-3) << to_text(set);
    }
}

TEST_F(CpuRasteriser, SharedEdgesLeaveNoGapOrOverlapUnderAnyCamera) {
    Material veil = glowing(vec3(1));
    veil.alpha_mode = AlphaMode::blend;
    veil.base_colour.a = 0.5f;
    settings.raster.probes = 0;
    for (uint32_t seed = 0; seed < 24; ++seed) {
        Random random(seed);
        settings.resolution = {1 + random.below(200), 100 + random.below(100)};
        settings.path.instructions = std::min(static_cast<InstructionSet>(seed % 3), widest_instructions());
        scene.set(camera, Camera{.orthographic = seed % 4 == 0, .vertical_fov = random.between(0.05f, 0.5f)});
        const Entity sheet = add(patchwork(random, 5 + random.below(90), seed % 2 == 0 ? 16 : 3000), veil,
                                 {.rotation = dquat(dvec3(random.point(0.3f)))});
        const Image<vec4> image = radiance();
        for (const vec4& pixel : image.pixels()) ASSERT_FLOAT_EQ(pixel.r, 0.5f) << seed;
        scene.destroy(sheet);
    }
}

// Its corners lie on pixels' centres, so only the top-left rule decides its edges.
TEST_F(CpuRasteriser, AnEdgeThroughPixelsCentresTakesThoseAtItsTopAndLeft) {
    add(square(0.5f), glowing(vec3(1)), {.translation = {1.0 / 32, -1.0 / 32, 0}});
    const Image<vec4> image = radiance();
    for (uint32_t i = 0; i < 32 * 32; ++i) {
        const bool inside = i % 32 >= 8 && i % 32 < 24 && i / 32 >= 8 && i / 32 < 24;
        ASSERT_EQ(image.pixels()[i].r, inside ? 1 : 0) << i % 32 << "," << i / 32;
    }
}

TEST(CpuRasteriserOrder, SheetsThatCrossLookTheSameInAnyOrder) {
    const auto picture = [](std::array<uint32_t, 8> order) {
        Set set(cpu_raster);
        set.settings.resolution = {130, 90};
        set.settings.raster.probes = 0;
        set.scene.set(set.camera, Camera{});
        for (const uint32_t seed : order) {
            Random random(seed);
            Material material = glowing(random.colour());
            material.alpha_mode = seed % 2 == 0 ? AlphaMode::blend : AlphaMode::opaque;
            material.base_colour.a = 0.5f;
            set.add(patchwork(random, 12, 3), material, {random.point(1), dquat(dvec3(random.point(1)))});
        }
        return set.radiance();
    };
    const Image<vec4> first = picture({0, 1, 2, 3, 4, 5, 6, 7});
    EXPECT_GT(around(first, {0, 0}).r, 0);
    EXPECT_TRUE(picture({7, 6, 5, 4, 3, 2, 1, 0}) == first);
    EXPECT_TRUE(picture({3, 6, 0, 5, 1, 7, 4, 2}) == first);
}

TEST_F(CpuRasteriser, ASteadyFrameAllocatesOnlyItsReport) {
    show_example();
    add_sun({1, 2, 2}, 3);
    scene.set(scene.create("lamp", {.translation = {0, 1, 0}}), Light{});
    settings.resolution = {200, 140};
    settings.raster.probes = 64;
    Stage stage(settings, Shot::Purpose::picture, 100);
    const Snapshot snapshot = take_snapshot(scene);
    PlacedCamera filmed = stage.show(snapshot);
    const dmat4 start = filmed.world_from_view;
    // The camera swings, so shadows are drawn again too. The first swing sizes the arena.
    for (int frame = 0; frame < 8; ++frame) {
        filmed.world_from_view = start * glm::mat4_cast(dquat(dvec3(0, 0.1 * (frame % 4), 0)));
        stage.show(snapshot, 0, filmed);
        const size_t before = allocations();
        const FrameReport report = stage.draw();
        const size_t count = allocations() - before;
        EXPECT_EQ(passes_named(report, "surfaces"), 1);
        EXPECT_TRUE(frame < 4 || count == 1) << count << " in frame " << frame;
    }
}

TEST_F(CpuRasteriser, RefusesLayersPastItsLimit) {
    Material veil = glowing(vec3(1));
    veil.alpha_mode = AlphaMode::blend;
    veil.base_colour.a = 0.5f;
    settings.resolution = {64, 64};
    settings.raster.probes = 0;
    for (int i = 0; i < 513; ++i) add(square(2), veil, {.translation = {0, 0, 0.01 * i}});
    EXPECT_THAT(message_of(render_still(scene, settings, Colours::srgb)), HasSubstr("more than 512 deep"));
}

}  // namespace
}  // namespace candela::testing
