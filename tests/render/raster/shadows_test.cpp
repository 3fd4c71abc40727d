#include "support/set.h"

namespace candela::testing {
namespace {

class Shadows : public SetTest {
protected:
    Shadows() { settings.raster.probes = 0; }
};

TEST_P(Shadows, AreDrawnAgainOnlyWhenTheyMustBe) {
    add(square(40), matte(vec3(1)));
    const Entity caster = add(square(0.4f), matte(vec3(1)), {.translation = {0, 3, 4}});
    const Entity sun = add_sun({0, 3, 4}, 3);
    settings.raster.antialiasing = false;
    Live live(*this);
    const auto expect = [&](bool redrawn, vec2 shadow) {
        EXPECT_EQ(passes_named(live.draw(), "shadows") > 0, redrawn);
        const Image<vec4> image = live.film().lit;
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

// Each still fits its cascades anew, so only their snapping can keep the shadow's soft edge where it was.
TEST_P(Shadows, HoldStillOnTheGroundWhenTheCameraTurnsOrCreeps) {
    add(square(40), matte(vec3(1)));
    add(square(0.4f), matte(vec3(1)), {.translation = {0, 3, 4}, .rotation = dquat(dvec3(0, 0, 0.4))});
    add_sun({0, 3, 4}, 3);
    settings.resolution = {128, 128};
    settings.raster.shadow_size = 256;
    const Image<vec4> first = radiance();
    EXPECT_GT(std::ranges::count_if(first.pixels(), [](const vec4& pixel) { return pixel.r > 0.1f && pixel.r < 0.6f; }),
              100);
    scene.set(camera, Transform{.translation = {3.0 / 64, 0, 10}});
    const Image<vec4> crept = radiance();
    scene.set(camera, Transform{.translation = {0, 0, 10}, .rotation = dquat(dvec3(0, 0, glm::pi<double>()))});
    const Image<vec4> turned = radiance();
    // Rounding may still flip a texel that lies right on the edge.
    int changed = 0;
    for (uint32_t y = 16; y < 112; ++y) {
        for (uint32_t x = 16; x < 112; ++x) {
            const vec2 others(crept[x - 3, y].r, turned[127 - x, 127 - y].r);
            changed += glm::length(others - first[x, y].r) > 0.005f ? 1 : 0;
        }
    }
    EXPECT_LT(changed, 12);
}

TEST_P(Shadows, ComeFromBehindTheCameraWithAnyNumberOfCascadesButNotFromBlendedSurfaces) {
    Material veil = matte(vec3(1));
    veil.alpha_mode = AlphaMode::blend;
    veil.base_colour.a = 0.9f;
    add(square(10), matte(vec3(1)));
    add(square(0.4f), matte(vec3(1)), {.translation = {-0.5, 0, 20}});
    add(square(0.4f), veil, {.translation = {0.5, 0, 20}});
    add_sun({0, 0, 1}, glm::pi<float>());
    for (const uint32_t cascades : {1u, 2u, 4u}) {
        settings.raster.cascades = cascades;
        const Image<vec4> image = radiance();
        EXPECT_EQ(around(image, {-0.5f, 0}).r, 0);
        EXPECT_NEAR(around(image, {0.5f, 0}).r, 1, 1e-3);
    }
}

INSTANTIATE_TEST_SUITE_P(Picture, Shadows, ::testing::Values(Mode::raster, cpu_raster), name_of_way);

}  // namespace
}  // namespace candela::testing
