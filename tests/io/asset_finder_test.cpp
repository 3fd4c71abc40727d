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

}  // namespace
}  // namespace candela::testing
