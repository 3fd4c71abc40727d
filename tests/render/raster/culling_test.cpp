#include "support/set.h"

namespace candela::testing {
namespace {

class Culling : public SetTest {
protected:
    Culling() {
        settings.raster = {.antialiasing = false, .probes = 0, .lod_error = 0};
        settings.resolution = {100, 70};
        scene.set(camera, Camera{});
    }
};

TEST_P(Culling, HiZLeavesOutWhatIsHiddenAndNeverChangesThePicture) {
    Random random(8);
    const Entity wall = add(square(6), glowing(vec3(0.5f)), {.translation = {0, 0, 2}});
    for (int i = 0; i < 6; ++i)
        add(ball(0.3f), glowing(glm::abs(random.point(1))), {.translation = random.point(1.5f)});
    Set plain(GetParam());
    plain.settings = settings;
    plain.settings.raster.hi_z = false;
    Live with(*this);
    Stage without(plain.settings, Shot::Purpose::radiance, 2);
    for (int frame = 0; frame < 8; ++frame) {
        if (frame > 2) scene.set(wall, Transform{.translation = {8.0f * random.square() + 3.0f, 2}});
        const uint64_t drawn = solid_triangles(with.draw());
        without.show(take_snapshot(scene));
        const uint64_t all = solid_triangles(without.draw());
        ASSERT_EQ(with.film().lit, without.renderer().take_film().lit) << frame;
        // The CPU tests each cluster within a tile, and counts it first.
        if (frame == 2 && GetParam().on_gpu) {
            EXPECT_LT(drawn, all / 20);
        }
    }
}

TEST_P(Culling, AFarMeshIsDrawnWithFewerTrianglesAndNoCracksOrShrinking) {
    const Entity shape = add(ball(1), glowing(vec3(1)));
    Live live(*this);
    for (const double z : {7.0, 4.0, -5.0}) {
        scene.set(shape, Transform{.translation = {0, 0, z}});
        settings.raster.lod_error = 0;
        const uint64_t all = solid_triangles(live.draw());
        const Image<vec4> exact = live.film().lit;
        settings.raster.lod_error = 1;
        live.draw();
        const uint64_t fewer = solid_triangles(live.draw());
        const Image<vec4> simple = live.film().lit;
        if (z < 0) {
            EXPECT_LT(fewer, all / 3);
        }
        for (uint32_t y = 1; y + 1 < exact.height(); ++y) {
            for (uint32_t x = 1; x + 1 < exact.width(); ++x) {
                const float around = exact[x - 1, y].r + exact[x + 1, y].r + exact[x, y - 1].r + exact[x, y + 1].r;
                if (around == 4 || around == 0) {
                    ASSERT_EQ((simple[x, y].r), around / 4) << z;
                }
            }
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Picture, Culling, ::testing::Values(Mode::raster, cpu_raster, Mode::forward), name_of_way);

}  // namespace
}  // namespace candela::testing
