#include "support/random.h"
#include "support/set.h"

namespace candela::testing {
namespace {

TEST(MipChain, AveragesColoursAsLightAndDataAsNumbers) {
    const auto checks = [](uint32_t x, uint32_t y) { return Rgba8((x + y) % 2 * 255); };
    const Rgba8 colour = painted({8, 8}, Encoding::srgb, checks).image->level(3)[0];
    const Rgba8 data = painted({8, 8}, Encoding::linear, checks).image->level(3)[0];
    EXPECT_NEAR(colour.r, 188, 1);
    EXPECT_NEAR(colour.a, 128, 1);
    EXPECT_NEAR(data.r, 128, 1);
}

TEST(MipChain, AnEvenColourStaysTheSameAtEverySize) {
    Random random(1);
    for (int round = 0; round < 40; ++round) {
        const uvec2 size{1 + random.below(70), 1 + random.below(70)};
        const Rgba8 colour(random.colour() * 256.0f, 255);
        const Texture texture = painted(size, Encoding::srgb, [&](uint32_t, uint32_t) { return colour; });
        const MipChain& chain = *texture.image;
        EXPECT_TRUE(chain.opaque());
        EXPECT_EQ(chain.size(chain.levels() - 1), uvec2(1));
        for (uint32_t level = 0; level < chain.levels(); ++level) ASSERT_EQ(chain.level(level).back(), colour);
    }
}

TEST(Srgb, EveryCodeSurvivesARoundTrip) {
    for (int code = 0; code < 256; ++code) EXPECT_EQ(srgb_byte(linear_from_srgb(static_cast<float>(code) / 255)), code);
}

}  // namespace
}  // namespace candela::testing
