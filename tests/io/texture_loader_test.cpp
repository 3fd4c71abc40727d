#include "io/texture_loader.h"

#include "io/maps.h"
#include "support/files.h"

namespace candela::testing {
namespace {

class Textures : public ::testing::Test {
protected:
    ImageSource even(const std::string& name, uint32_t side, Rgba8 colour) {
        return {name, [=, this] {
                    ++decodes;
                    MipChain image{uvec2(side)};
                    std::ranges::fill(image.level(0), colour);
                    return image;
                }};
    }

    std::atomic<int> decodes = 0;
    Table<Material> materials = Table<Material>(3);
    Warnings warnings;
};

TEST_F(Textures, AnImageIsDecodedOnceHoweverItIsUsed) {
    const Map packed{even("packed", 4, {10, 20, 30, 40})};
    TextureLoader loader(1 << 20);
    add_maps({packed, packed, packed, Map{packed.image, {}, 1, 0, true}, packed, packed}, MaterialId(0), materials[0],
             loader);
    loader.request(MaterialId(1), Slot::occlusion, packed.image);
    loader.load(materials, warnings);
    EXPECT_EQ(decodes, 1);
    EXPECT_EQ(materials[0].texture(Slot::base_colour).image->level(0)[5], Rgba8(10, 20, 30, 40));
    EXPECT_EQ(materials[0].texture(Slot::metal_roughness).image->level(0)[5], Rgba8(255, 245, 30, 255));
    EXPECT_EQ(materials[1].texture(Slot::occlusion).image->encoding(), Encoding::linear);
}

TEST_F(Textures, TheLargestLevelsAreDroppedUntilAllFit) {
    TextureLoader loader(1 << 20);
    for (const uint32_t i : {0, 1, 2})
        loader.request(MaterialId(i), Slot::base_colour, even(std::to_string(i), 1024 >> (2 * i), {200, 100, 50, 255}));
    loader.load(materials, warnings);
    for (const uint32_t i : {0, 1, 2}) {
        const MipChain& image = *materials[i].texture(Slot::base_colour).image;
        EXPECT_EQ(image.size(), uvec2(i < 2 ? 256 : 64));
        EXPECT_EQ(image.level(1)[0], Rgba8(200, 100, 50, 255));
    }
    EXPECT_THAT(warnings, ::testing::ElementsAre(HasSubstr("more than 256 pixels")));
}

TEST_F(Textures, RunningOutOfMemoryIsNotTakenForABrokenImage) {
    TextureLoader loader(1 << 20);
    loader.request(MaterialId(0), Slot::normal, ImageSource{"a.png", []() -> MipChain { throw std::bad_alloc(); }});
    EXPECT_EQ(message_of(guarded([&] { loader.load(materials, warnings); })), "a.png: out of memory");
}

}  // namespace
}  // namespace candela::testing
