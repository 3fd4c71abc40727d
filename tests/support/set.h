#pragma once

// Scenes made in code, and facts about their pictures.

#include <functional>

#include <gtest/gtest.h>

#include "engine/stage.h"
#include "engine/still.h"
#include "scene/follower.h"
#include "support/random.h"

namespace candela::testing {

// A square that faces +Z and reaches `half` each way. Its UVs run from its top left.
Geometry square(float half);
Geometry ball(float radius);
Geometry cuboid(const vec3& half);
// A sheet of `side` by `side` uneven cells that faces +Z.
Geometry patchwork(Random& random, uint32_t side, float half);

// With no gloss at all.
Material matte(const vec3& colour);
Material glowing(const vec3& radiance);
Material clear_glass(bool solid);
Material white_mirror();
Texture painted(uvec2 size, Encoding encoding, const std::function<Rgba8(uint32_t x, uint32_t y)>& paint);

// A square whose right side a second joint lifts by 0.5 in a second, while a morph target widens it by 0.3 to the left.
std::shared_ptr<const Model> flapping_square(const Material& material);

// A mode and its device.
struct Way {
    // NOLINTNEXTLINE(google-explicit-constructor): a mode stands for its usual way.
    constexpr Way(Mode drawn_in) : Way(drawn_in, drawn_in != Mode::path) {}
    constexpr Way(Mode drawn_in, bool drawn_on_gpu) : mode(drawn_in), on_gpu(drawn_on_gpu) {}

    Mode mode;
    bool on_gpu;
};

constexpr Way gpu_path(Mode::path, true);
constexpr Way cpu_raster(Mode::raster, false);

std::string name_of_way(const ::testing::TestParamInfo<Way>& test);

// It starts dark. Its camera is orthographic, stands at z = 10, and sees x and y from -1 to 1 in 32 by 32 pixels.
struct Set {
    explicit Set(Way way = Mode::path);

    Entity add(Geometry geometry, const Material& material, const Transform& transform = {});
    Entity add_sun(const dvec3& to_sun, float lux);
    // The example scene, small and under its own camera.
    void show_example();
    void surround(const vec3& radiance) { settings.environment.radiance = radiance; }

    [[nodiscard]] Still still(Colours colours) const { return value_or_fail(render_still(scene, settings, colours)); }
    [[nodiscard]] Image<vec4> radiance() const { return still(Colours::radiance).radiance; }
    // Of that channel alone.
    [[nodiscard]] Image<vec4> data(OutputChannel channel) const;

    Scene scene;
    Settings settings;
    Entity camera;
};

// A set, drawn frame after frame as a window would.
struct Live {
    explicit Live(const Set& shown, Shot::Purpose purpose = Shot::Purpose::radiance)
        : set(shown), stage(shown.settings, purpose, 100) {}

    // Under the set's settings as they are now.
    FrameReport draw();
    [[nodiscard]] Film film() const { return stage.renderer().take_film(); }

    const Set& set;
    Stage stage;
    Follower follower;
};

// A test that runs in one way.
template <Way way>
class SetIn : public ::testing::Test, public Set {
protected:
    SetIn() : Set(way) {}
};

// A test that runs in several ways.
class SetTest : public ::testing::TestWithParam<Way>, public Set {
protected:
    SetTest() : Set(GetParam()) {}
    [[nodiscard]] bool is_traced() const { return settings.mode == Mode::path; }
};

// Over every pass of that name.
size_t passes_named(const FrameReport& report, std::string_view name);
uint64_t solid_triangles(const FrameReport& report);

// The mean of the pixels within `reach` of a place, where the picture runs from -1 to 1 with y up.
vec4 around(const Image<vec4>& image, vec2 place, float reach = 0.1f);

// The mean distance between two pictures' pixels, which count up to 1.
double distance(const Image<vec4>& one, const Image<vec4>& other);

// Each component is within `share` of the expected one, or within a ten-thousandth.
::testing::AssertionResult near(const vec3& found, const vec3& expected, float share);

}  // namespace candela::testing
