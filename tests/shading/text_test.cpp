#include <set>

#include "shading/scalar.h"
#include "support/random.h"
#include "support/set.h"

namespace candela::testing {
namespace {

using namespace shading;

TEST(Sobol, PutsOnePointInEachBoxOfEveryShape) {
    Random random(3);
    for (int round = 0; round < 20; ++round) {
        const uvec3 choice{random.below(1 << 30), random.below(1000), random.below(100)};
        for (uint32_t columns = 1; columns <= 64; columns *= 2) {
            std::set<uint32_t> boxes;
            for (uint32_t i = 0; i < 64; ++i) {
                const uvec2 box =
                    random_2d(start_sequence(choice.x, i, choice.y), choice.z) * vec2(columns, 64 / columns);
                boxes.insert(box.y * columns + box.x);
            }
            ASSERT_EQ(boxes.size(), 64);
        }
    }
}

TEST(ToneMap, NeutralOnlyTakesAwayTheGlossFromMiddleColours) {
    const vec3 colour(0.7f, 0.3f, 0.1f);
    EXPECT_TRUE(near(tone_mapped(colour + 0.04f, tone_map_neutral), colour, 1e-5f));
}

TEST(ToneMap, EachRisesFromBlackToWhite) {
    for (uint32_t curve = 0; curve < 4; ++curve) {
        float last = luminance(tone_mapped(vec3(0), curve));
        EXPECT_LT(last, 1e-3f);
        for (int step = -40; step < 40; ++step) {
            const float shown = luminance(tone_mapped(vec3(std::exp2(static_cast<float>(step) / 4)), curve));
            ASSERT_GE(shown, last - 1e-6f) << curve << " at " << step;
            last = shown;
        }
        EXPECT_GT(last, 0.98f);
    }
}

TEST(EnvironmentMap, HasItsMiddleTowardXAndItsTopUp) {
    EXPECT_TRUE(near(direction_from_map({0.5f, 0.5f}), {1, 0, 0}, 0));
    EXPECT_TRUE(near(direction_from_map({0.3f, 0}), {0, 1, 0}, 0));
    Random random(4);
    for (int round = 0; round < 100; ++round) {
        const vec3 direction = random.direction();
        ASSERT_TRUE(near(direction_from_map(map_from_direction(direction)), direction, 0));
    }
}

}  // namespace
}  // namespace candela::testing
