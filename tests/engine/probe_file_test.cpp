#include "engine/probe_file.h"

#include "core/profile.h"
#include "support/files.h"
#include "support/set.h"

namespace candela::testing {
namespace {

// As docs/formats.md lays out version 1: eight probes, whose every word is its own number.
std::string version_1_file(const Digest& content, uint32_t version = 1) {
    std::string bytes = "Candela probes\r\n";
    const auto put = [&](const auto&... values) {
        (bytes.append(reinterpret_cast<const char*>(&values), sizeof(values)), ...);
    };
    put(version, 2u, 2u, 2u, content.low, content.high, 1.0, 2.0, 3.0, 0.5, 4.0f, 0u);
    for (uint32_t word = 0; word < 8 * (49 * 4 + 169); ++word) put(word);
    const Digest checksum = Digest().add_all(bytes);
    put(checksum.low, checksum.high);
    return bytes;
}

TEST(ProbeFile, Version1ReadsWholeAndWritesBackTheSame) {
    const Digest content{7, 9};
    const std::string bytes = version_1_file(content);
    EXPECT_EQ(Digest().add_all(bytes).text(), "63f77076587f4bdf3ec0f641a0cd9977");
    const ProbeGrid grid = decode_probes(bytes, content).value_or(ProbeGrid{});
    ASSERT_EQ(grid.counts, uvec3(2));
    EXPECT_EQ(grid.position(7), dvec3(1.5, 2.5, 3.5));
    EXPECT_EQ(grid.brightness, 4);
    EXPECT_EQ(grid.light.at(1), uvec4(4, 5, 6, 7));
    EXPECT_EQ(grid.distances.at(0), 8 * 49 * 4);
    EXPECT_EQ(encode_probes(grid, content), bytes);
}

TEST(ProbeFile, DamageIsNeverReadAsProbes) {
    Random random(6);
    const std::string whole = version_1_file({});
    EXPECT_FALSE(decode_probes(whole, {1, 0}));
    for (int round = 0; round < 200; ++round) {
        std::string bytes = whole;
        bytes[20 + random.below(bytes.size() - 20)] ^= 4;
        ASSERT_FALSE(decode_probes(bytes, {}));
        ASSERT_FALSE(decode_probes(whole.substr(0, random.below(whole.size())), {}));
    }
    EXPECT_THAT(message_of(guarded([] { return decode_probes(version_1_file({}, 2), {}); })),
                HasSubstr("later Candela"));
}

TEST(ProbeFile, IsBakedOnceForAllCamerasAndAgainWhenTheSceneChanges) {
    Folder folder;
    Set set(Mode::raster);
    set.surround(vec3(1));
    set.add(square(2), matte(vec3(0.5f)));
    const Entity roof = set.add(cuboid(vec3(0.3f)), matte(vec3(0.5f)), {.translation = {0, 0, 1}});
    set.settings.probe_file = folder / "room.probes";
    Image<vec4> image;
    const auto bakes = [&] {
        const Profile profile;
        image = set.radiance();
        return std::ranges::contains(profile.spans(), "bake probes", &Span::name);
    };
    EXPECT_TRUE(bakes());
    const Image<vec4> baked = image;
    EXPECT_FALSE(bakes());
    EXPECT_EQ(image, baked);
    set.scene.set(set.camera, Transform{.translation = {0.5, 0, 9}});
    EXPECT_FALSE(bakes());
    set.scene.set(roof, Transform{.translation = {0.1, 0, 1}});
    EXPECT_TRUE(bakes());

    set.settings.probe_file = folder.write("notes.txt", "a shopping list");
    EXPECT_THAT(message_of(render_still(set.scene, set.settings, Colours::srgb)),
                HasSubstr("notes.txt: this is not a file of probes"));
    EXPECT_EQ(read(folder / "notes.txt"), "a shopping list");
}

}  // namespace
}  // namespace candela::testing
