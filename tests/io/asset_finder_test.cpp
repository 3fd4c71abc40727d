#include "io/asset_finder.h"

#include "support/files.h"

namespace candela::testing {
namespace {

TEST(AssetFinder, FindsAFileHoweverItWasWritten) {
    Folder folder;
    const std::filesystem::path wanted = folder.write("model/maps/Oak wood.png", "x");
    const AssetFinder finder(folder.write("model/a.obj", ""), {});
    for (const char* reference : {"maps/Oak wood.png", "./maps/Oak%20wood.png", R"(MAPS\oak wood.PNG)",
                                  R"(C:\Users\me\maps\Oak wood.png)", "/home/me/Oak wood.png"}) {
        EXPECT_EQ(finder.find(reference).value_or(""), wanted) << reference;
    }
}

TEST(AssetFinder, ReadsOnlyFromTheFoldersThatAModelMay) {
    Folder folder;
    const std::filesystem::path model = folder.write("model/a.obj", "");
    const std::filesystem::path beside = folder.write("textures/a.png", "x");
    const std::filesystem::path outside = folder.write("private/b.png", "x");
    std::filesystem::create_symlink(outside, folder / "model/link.png");
    const AssetFinder finder(model, {});
    EXPECT_EQ(finder.find("../textures/a.png").value_or(""), beside);
    EXPECT_FALSE(finder.find("../private/b.png"));
    EXPECT_FALSE(finder.find(outside.string()));
    EXPECT_FALSE(finder.find("link.png"));
    EXPECT_EQ(AssetFinder(model, std::array{folder / "private"}).find("../private/b.png").value_or(""), outside);
}

TEST(AssetFinder, AFolderOfTexturesMayBeInAnyLetterCase) {
    Folder folder;
    const std::filesystem::path wanted = folder.write("TexTures/a.png", "x");
    folder.write("tex", "x");
    const AssetFinder finder(folder.write("model/a.obj", ""), {});
    for (const char* reference : {"../TexTures/a.png", "../textures/a.png", "a.png", R"(D:\work\a.png)"})
        EXPECT_EQ(finder.find(reference).value_or(""), wanted) << reference;
    EXPECT_FALSE(finder.find("../tex"));
}

TEST(AssetFinder, AllowsForAccentsAsEachSystemSpellsThem) {
    Folder folder;
    const std::filesystem::path wanted = folder.write("che\u0302ne.png", "x");
    const AssetFinder finder(folder.write("a.obj", ""), {});
    for (const char* reference : {"ch\u00eane.png", "CH\u00caNE.png", "ch\xeane.png", "ch%C3%AAne.png"})
        EXPECT_EQ(finder.find(reference).value_or(""), wanted) << reference;
}

TEST(AssetFinder, APathFromElsewhereIsFoundInAnyFolderBelowUnlessTwoFit) {
    Folder folder;
    const std::filesystem::path wanted = folder.write("oak/deep/a.png", "x");
    folder.write("oak/b.png", "x");
    folder.write("ash/b.png", "x");
    const AssetFinder finder(folder.write("a.obj", ""), {});
    EXPECT_EQ(finder.find(R"(D:\work\A.png)").value_or(""), wanted);
    EXPECT_THAT(message_of(finder.find(R"(D:\work\b.png)")), HasSubstr("may be"));
    EXPECT_FALSE(finder.find("a.png"));
}

}  // namespace
}  // namespace candela::testing
