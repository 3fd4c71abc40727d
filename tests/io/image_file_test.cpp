#include "io/image_file.h"

#include <zlib.h>

#include "support/files.h"
#include "support/random.h"
#include "support/set.h"

namespace candela::testing {
namespace {

using namespace std::string_literals;

Image<Rgba8> speckled(Random& random) {
    Image<Rgba8> image(uvec2{1 + random.below(40), 1 + random.below(40)});
    for (Rgba8& pixel : image.pixels()) pixel = vec4{random.colour(), random.unit()} * 256.0f;
    return image;
}

Result<> save_rgb(const std::filesystem::path& path, const Image<vec4>& image) {
    return save_layers(path, std::array{ExrLayer{{"R", "G", "B"}, &image}});
}

TEST(ImageFile, PngKeepsEveryByte) {
    Random random(6);
    const Folder folder;
    for (int round = 0; round < 10; ++round) {
        Image<Rgba8> image = speckled(random);
        const bool alpha = round % 2 == 0;
        value_or_fail(save_image(folder / "a.png", image, alpha));
        for (Rgba8& pixel : image.pixels()) pixel.a = alpha ? pixel.a : 255;
        const MipChain decoded = decode_texture(as_bytes(read(folder / "a.png")));
        EXPECT_EQ(decoded.size(), image.size());
        EXPECT_TRUE(std::ranges::equal(decoded.level(0), image.pixels()));
    }
}

TEST(ImageFile, LossyFormatsKeepColoursAndTheWayUp) {
    const Folder folder;
    Image<Rgba8> image({32, 32}, {20, 90, 200, 255});
    std::ranges::fill(image.pixels().first(512), Rgba8(220, 60, 30, 255));
    for (const char* name : {"a.jpg", "a.JPEG", "a.webp"}) {
        value_or_fail(save_image(folder / name, image, false));
        const MipChain decoded = decode_texture(as_bytes(read(folder / name)));
        EXPECT_LT(glm::distance(vec4(decoded.level(0).front()), vec4(220, 60, 30, 255)), 5) << name;
        EXPECT_LT(glm::distance(vec4(decoded.level(0).back()), vec4(20, 90, 200, 255)), 5) << name;
    }
}

// The checksums are of what Basis Universal's own transcoder makes of the same blocks.
TEST(ImageFile, Ktx2IsDecodedExactly) {
    const auto decoded = [](const char* name) {
        return decode_texture(as_bytes(read(formatted(CANDELA_SOURCE "/tests/fuzz/seeds/ktx2/{}.ktx2", name))));
    };
    for (const auto& [name, checksum] : {std::pair{"etc1s", 0xe27556b8}, {"every_uastc_mode", 0xc550eb3cu}}) {
        const MipChain image = decoded(name);
        EXPECT_EQ(crc32_z(0, &image.level(0)[0].r, image.level(0).size_bytes()), checksum) << name;
    }
    // It is a ramp with a blue disc, and fades at its right.
    const MipChain ramp = decoded("uastc_zstd");
    ASSERT_EQ(ramp.size(), uvec2(22, 18));
    EXPECT_LT(glm::distance(vec4(ramp.level(0)[9 * 22 + 11]), vec4(121, 126, 220, 255)), 16);
    EXPECT_LT(glm::distance(vec4(ramp.level(0).back()), vec4(231, 238, 30, 75)), 16);
    const MipChain plain = decoded("rgb");
    EXPECT_EQ(plain.level(0)[2], Rgba8(0, 0, 255, 255));
}

TEST(ImageFile, TgaAndBmpAreKnownByContentAndRunFromTheBottomUp) {
    const std::string tga = "\0\0\x0a\0\0\0\0\0\0\0\0\0\2\0\2\0\x18\0\x81\3\2\1\1\6\5\4\0\0\0"s;
    const std::string bmp = "BM\0\0\0\0\0\0\0\0\x1a\0\0\0\x0c\0\0\0\2\0\2\0\1\0\x18\0\3\2\1\3\2\1\0\0\6\5\4\0\0\0\0\0"s;
    for (const std::string& file : {tga, bmp}) {
        const MipChain image = decode_texture(as_bytes(file));
        EXPECT_EQ(image.level(0)[0], Rgba8(4, 5, 6, 255));
        EXPECT_EQ(image.level(0)[3], Rgba8(1, 2, 3, 255));
        EXPECT_THAT(message_of(guarded([&] { decode_texture(as_bytes(file).first(file.size() - 4)); })),
                    HasSubstr("ends early"));
    }
}

TEST(ImageFile, AGreyTgaKeepsItsAlpha) {
    const std::string header = "\0\0\0\0\0\0\0\0\0\2\0\1\0\x10\x08"s;
    for (const std::string& file : {"\0\0\3"s + header + "\xc8\x80\7\xff", "\0\0\x0b"s + header + "\1\xc8\x80\7\xff"}) {
        const MipChain image = decode_texture(as_bytes(file));
        EXPECT_EQ(image.level(0)[0], Rgba8(200, 200, 200, 128));
        EXPECT_EQ(image.level(0)[1], Rgba8(7, 7, 7, 255));
    }
}

TEST(ImageFile, ExrKeepsRadiancePastTheRangeOfHalves) {
    const Folder folder;
    Image<vec4> image({3, 2}, vec4(1));
    image[2, 1] = {1e6f, 0.001f, 3, 1};
    value_or_fail(save_rgb(folder / "a.exr", image));
    const Image<vec4> loaded = value_or_fail(load_radiance(folder / "a.exr"));
    EXPECT_TRUE(near(loaded[2, 1], image[2, 1], 1e-3f));
}

TEST(ImageFile, PfmRunsFromTheBottomUp) {
    const Folder folder;
    Image<vec4> image({1, 2}, vec4(1));
    image[0, 1] = vec4(2);
    value_or_fail(save_layers(folder / "a.pfm", std::array{ExrLayer{{"Z"}, &image}}));
    EXPECT_EQ(read(folder / "a.pfm"), "Pf\n1 2\n-1.0\n\0\0\0\x40\0\0\x80\x3f"s);
}

TEST(ImageFile, HdrIsReadFlatOrInRuns) {
    Folder folder;
    const std::string header = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n";
    std::string flat;
    for (int i = 0; i < 8; ++i) flat += "\x80\x40\x20\x83";
    for (const std::string& pixels : {flat, "\2\2\0\x08\x88\x80\x88\x40\x88\x20\x88\x83"s}) {
        const Image<vec4> image = value_or_fail(load_radiance(folder.write("a.hdr", header + pixels)));
        EXPECT_TRUE(near(image[7, 0], {4, 2, 1}, 0.02f));
    }
}

TEST(ImageFile, ADamagedFileIsReadOrRefused) {
    Random random(7);
    Folder folder;
    for (const std::string name : {"a.png", "a.jpg", "a.webp", "a.exr"}) {
        value_or_fail(name == "a.exr" ? save_rgb(folder / name, Image<vec4>({9, 9}))
                                      : save_image(folder / name, speckled(random), false));
        const std::string whole = read(folder / name);
        EXPECT_THAT(message_of(load_radiance(folder.write(name, whole.substr(0, 40)))), HasSubstr(name));
        for (int round = 0; round < 40; ++round) {
            std::string damaged = whole;
            damaged[random.below(whole.size())] ^= static_cast<char>(1 << random.below(4));
            const Result<Image<vec4>> loaded = load_radiance(folder.write(name, damaged));
            EXPECT_TRUE(loaded ? !loaded->empty() : loaded.error().message.contains(name));
        }
    }
}

}  // namespace
}  // namespace candela::testing
