#include <map>

#include "render/light_tree.h"
#include "scene/follower.h"
#include "support/random.h"
#include "support/set.h"

namespace candela::testing {
namespace {

using namespace shading;

TEST(LightTree, ChoosesEachTriangleAsOftenAsItSaysAndMissesNoneThatShines) {
    Random random(9);
    Set set;
    for (int i = 0; i < 30; ++i) {
        Material material = glowing(random.colour() * 10.0f);
        material.double_sided = i % 3 == 0;
        set.add(square(random.between(0.05f, 1)), material, {random.point(5), dquat(dvec3(random.point(3)))});
    }
    RenderScene scene;
    scene.update(take_snapshot(set.scene), dvec3(0));
    const LightTree tree(scene, scene.geometries());
    Tables tables = scene.tables();
    tree.bind(tables);

    constexpr int samples = 20000;
    for (int round = 0; round < 10; ++round) {
        const vec3 position = scene.space().point(random.point(6));
        const vec3 normal = random.direction();
        std::map<uint32_t, float> shares;
        for (int i = 0; i < samples; ++i) {
            const LightChoice choice = choose_light(tables, position, normal, (static_cast<float>(i) + 0.5f) / samples);
            if (choice.chance > 0) shares[choice.light] += 1.0f / samples;
        }
        for (uint32_t i = 0; i < tree.emitters.size(); ++i) {
            const float chance = light_chance(tables, position, normal, tree.trails[i], true);
            EXPECT_NEAR(shares[i], chance, 3.0f / samples);
            const LightSample light = emitter_light(tables, tree.emitters[i], position, random.square());
            EXPECT_TRUE(chance > 0 || largest(light.value) * glm::dot(light.direction, normal) <= 0);
        }
    }
}

Image<vec4> sky_with_sun(uvec2 sun) {
    Image<vec4> map({256, 128}, vec4(0.5f));
    map[sun.x, sun.y] = vec4(20000);
    return map;
}

TEST(Environment, AimsAtBrightPlacesWithTheDensityThatItStates) {
    const Environment environment(sky_with_sun({40, 30}));
    Tables tables{};
    environment.bind(tables);
    constexpr uint32_t samples = 4096;
    uint32_t agreeing = 0;
    uint32_t at_sun = 0;
    for (uint32_t i = 0; i < samples; ++i) {
        const LightSample light = sample_environment(tables, random_2d(start_sequence(0, i, 0), 0));
        const float stated = environment_density(tables, light.direction, map_from_direction(light.direction));
        agreeing += std::abs(stated / light.density - 1) < 0.01f ? 1 : 0;
        at_sun += glm::dot(light.direction, direction_from_map(vec2(40.5f, 30.5f) / vec2(256, 128))) > 0.995f ? 1 : 0;
    }
    // Rounding may put a direction in the next cell.
    EXPECT_GT(agreeing, samples - 8);
    EXPECT_GT(at_sun, samples / 2);
}

TEST(Environment, APaintedSunIsFoundWithItsLight) {
    EXPECT_FALSE(find_sun(Image<vec4>({64, 32}, vec4(1))));
    const SunRecord sun = find_sun(sky_with_sun({200, 64})).value_or(PaintedSun{}).sun;
    EXPECT_TRUE(near(sun.to_sun, direction_from_map(vec2(200.5f, 64.5f) / vec2(256, 128)), 0.01f));
    EXPECT_TRUE(near(sun.illuminance, vec3(20000 * shading::square(pi / 128)), 0.02f));
}

}  // namespace
}  // namespace candela::testing
