#include "scene/settings.h"

#include "support/files.h"

namespace candela::testing {
namespace {

TEST(Settings, EachReadsBackWhatItPrints) {
    Settings settings;
    for (const auto& [key, value] : {std::pair{"device", "gpu:2"},
                                     {"environment", "0.5,1,2"},
                                     {"camera.fov", "33.5"},
                                     {"background", "transparent"},
                                     {"seed", "4294967295"},
                                     {"path.filter", "box"}}) {
        value_or_fail(set_setting(settings, key, value));
        const std::vector<BoundField> fields = bind_settings(settings);
        EXPECT_EQ(std::ranges::find(fields, key, &BoundField::key)->get(), value);
    }
    EXPECT_TRUE(check_settings(settings));
}

TEST(Settings, AWrongValueIsAUsageErrorThatChangesNothing) {
    Settings settings;
    for (const char* value : {"0,10", "10", "10,10,10", "1.5,2", "99999,1", "wide"}) {
        const Result<> set = set_setting(settings, "resolution", value);
        ASSERT_FALSE(set) << value;
        EXPECT_EQ(set.error().kind, Error::Kind::usage);
        EXPECT_EQ(settings.resolution, Settings().resolution);
    }
    EXPECT_THAT(message_of(set_setting(settings, "tonemap", "filmic")), HasSubstr("agx"));
    EXPECT_THAT(message_of(set_setting(settings, "colour", "red")), HasSubstr("'colour'"));
}

TEST(Settings, ThoseMadeInCodeAreHeldToTheSameRanges) {
    EXPECT_THAT(message_of(check_settings({.samples = 0})), HasSubstr("samples"));
    EXPECT_THAT(message_of(check_settings({.resolution = {32768, 32768}})), HasSubstr("limit"));
}

}  // namespace
}  // namespace candela::testing
