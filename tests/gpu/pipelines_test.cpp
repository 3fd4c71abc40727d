#include "core/profile.h"
#include "gpu/gpu_renderer.h"
#include "support/set.h"

namespace candela::testing {
namespace {

TEST(Pipelines, EverySwitchAppliesLiveAndCompilesNothing) {
    Set set(Mode::forward);
    set.add(square(2), {.metallic = 1, .roughness = 0.2f});
    set.add(ball(0.4f), clear_glass(true), {.translation = {0, 0, 1}});
    set.add_sun({1, 1, 1}, 3);
    for (int i = 0; i < 6; ++i) set.scene.set(set.scene.create("lamp", {.translation = {i, 0, 2}}), Light{});
    set.settings.clouds.coverage = 0.5f;
    set.settings.raster = {.shadow_size = 256, .lamp_shadows = 0, .probes = 0};
    Live live(set, Shot::Purpose::picture);
    const Settings start = set.settings;

    live.draw();

    const Profile profile;
    for (const auto& [key, value, pass] : {std::tuple{"mode", "raster", "forward"},
                                           {"raster.antialiasing", "off", "antialiasing"},
                                           {"raster.occlusion", "off", "occlusion"},
                                           {"raster.reflections", "off", "reflections"},
                                           {"raster.bloom", "off", "bloom"},
                                           {"raster.cloud_steps", "0", "clouds"},
                                           {"raster.hi_z", "off", "hi-z"},
                                           {"raster.lamp_clusters", "off", "lamp clusters"},
                                           {"quality", "low", "occlusion"},
                                           {"show", "normal", "develop"}}) {
        set.settings = start;
        EXPECT_EQ(passes_named(live.draw(), pass), 1) << key;
        value_or_fail(set_setting(set.settings, key, value));
        const FrameReport report = live.draw();
        EXPECT_EQ(passes_named(report, pass), 0) << key;
        EXPECT_TRUE(report.drew_something) << key;
    }
    EXPECT_FALSE(std::ranges::contains(profile.spans(), "compile shaders", &Span::name));
}

TEST(Pipelines, ProbesImageBasedLightAndFogAreTimedUnderTheirOwnNames) {
    Set set(Mode::raster);
    set.add(cuboid(vec3(0.5f)), matte(vec3(0.5f)));
    set.settings.environment.kind = EnvironmentChoice::Kind::studio;
    set.settings.fog.density = 0.1f;
    set.settings.raster.probes = 64;
    Live live(set);
    for (const auto& [key, value, pass] : {std::tuple{"raster.probes", "0", "irradiance probes"},
                                           {"raster.environment_light", "off", "image-based light"},
                                           {"fog.density", "0", "fog"}}) {
        EXPECT_EQ(passes_named(live.draw(), pass), 1) << key;
        value_or_fail(set_setting(set.settings, key, value));
        EXPECT_EQ(passes_named(live.draw(), pass), 0) << key;
    }
}

TEST(Pipelines, TheDriversCacheIsStoredOnceAndReadBackLater) {
    std::map<std::string, std::string> kept;
    int writes = 0;
    const Store store{[&](const std::string& name) { return kept[name]; },
                      [&](const std::string& name, std::string_view content) {
                          kept[name] = content;
                          ++writes;
                      }};
    const auto device = open_gpu([](const std::vector<GpuInfo>& /*gpus*/) { return 0; }, false, true);
    const auto draw = [&] {
        Stage stage(Set(Mode::raster).settings, Shot::Purpose::depth, 1, make_gpu_renderer(device, false, store));
        stage.show({});
        stage.draw();
    };
    draw();
    ASSERT_EQ(kept.size(), 1);
    EXPECT_FALSE(kept.begin()->second.empty());
    draw();
    EXPECT_EQ(writes, 1);
}

}  // namespace
}  // namespace candela::testing
