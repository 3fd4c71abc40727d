#include <array>

#include "shading/albedo_tables.h"
#include "shading/scalar.h"
#include "support/random.h"
#include "support/set.h"

namespace candela::testing {
namespace {

using namespace shading;

struct Kind {
    const char* name;
    float metallic = 0;
    float specular = 1;
    float transmission = 0;
    float coat = 0;
    bool volume = false;
    bool front = true;
    float ior = 1.5f;
    float sheen = 0;
    float translucency = 0;
    float film = 0;  // Its thickness.
    float anisotropy = 0;
};

class Lobes : public ::testing::TestWithParam<Kind> {
protected:
    static Bsdf white(float roughness, const vec3& to_eye) {
        const Kind& kind = GetParam();
        const vec3 up(0, 0, 1);
        Tables tables{};
        tables.ggx_albedo = ggx_albedo_table().data();
        tables.glass_albedo = glass_albedo_table().data();
        tables.stretched_albedo = stretched_albedo_table().data();
        tables.sheen_albedo = sheen_albedo_table().data();
        const Finish finish{
            vec3(kind.sheen), roughness,       vec3(1),        kind.translucency, kind.film > 0 ? 1.0f : 0.0f, 1.8f,
            kind.film,        kind.anisotropy, {0.6f, 0.8f, 0}};

        const Surface surface{vec3(1),
                              1,
                              kind.metallic,
                              roughness,
                              kind.ior,
                              kind.specular,
                              vec3(1),
                              kind.transmission,
                              kind.coat,
                              roughness,
                              up,
                              up,
                              up,
                              kind.front,
                              kind.volume,
                              kind.sheen + kind.translucency + kind.film + kind.anisotropy > 0,
                              finish};
        return make_bsdf(tables, surface, to_eye);
    }

    static vec3 from_above(float cosine) { return {sine_of(cosine), 0, cosine}; }
};

// Cells of equal solid angle: bands of height, each cut into sectors.
constexpr size_t bands = 16;
constexpr size_t sectors = 16;
using Cells = std::array<double, bands * sectors>;

size_t cell_of(const vec3& direction) {
    const auto step = [](float share, size_t count) {
        return std::min(static_cast<size_t>(share * static_cast<float>(count)), count - 1);
    };
    return step(0.5f + 0.5f * direction.z, bands) * sectors +
           step(0.5f + std::atan2(direction.y, direction.x) / (2 * pi), sectors);
}

Cells integrate_density(const Bsdf& bsdf) {
    constexpr uint32_t side = 512;
    Cells cells{};
    for (uint32_t i = 0; i < side * side; ++i) {
        const vec2 place = (vec2(i % side, i / side) + 0.5f) / float{side};
        const float height = 2 * place.y - 1;
        const vec3 direction(on_circle(place.x) * sine_of(height), height);
        cells[cell_of(direction)] += evaluate_bsdf(bsdf, direction, height > 0).density * 4 * pi / (side * side);
    }
    return cells;
}

TEST_P(Lobes, AreSampledAsTheirDensitySays) {
    constexpr int samples = 60000;
    Random random(2);
    for (const auto& [roughness, cosine] : {std::pair{0.55f, 0.8f}, std::pair{0.9f, 0.3f}}) {
        const Bsdf bsdf = white(roughness, from_above(cosine));
        Cells counts{};
        for (int i = 0; i < samples; ++i) {
            const BsdfSample drawn = sample_bsdf(bsdf, random.square());
            if (largest(drawn.weight) > 0) ++counts[cell_of(drawn.direction)];
        }
        const Cells chances = integrate_density(bsdf);
        double chi_square = 0;
        double freedom = 0;
        for (size_t i = 0; i < counts.size(); ++i) {
            const double expected = chances[i] * samples;
            chi_square += std::pow(counts[i] - expected, 2) / std::max(expected, 5.0);
            freedom += std::min(expected / 5, 1.0);
        }
        EXPECT_LT(chi_square, freedom + 5 * std::sqrt(2 * freedom)) << "roughness " << roughness;
    }
}

TEST_P(Lobes, GiveBackAllTheLightWhenWhite) {
    constexpr uint32_t samples = 4096;
    for (const float roughness : {0.0f, 0.1f, 0.4f, 0.7f, 1.0f}) {
        for (const float cosine : {0.15f, 0.5f, 0.95f}) {
            const Bsdf bsdf = white(roughness, from_above(cosine));
            vec3 sum(0);
            for (uint32_t i = 0; i < samples; ++i)
                sum += sample_bsdf(bsdf, random_2d(start_sequence(0, i, 0), 0)).weight;
            // What lies under a film gets only the light that its brightest primary leaves.
            const vec3 mean = sum / float{samples};
            const Kind& kind = GetParam();
            const float tolerance = kind.film + kind.anisotropy > 0 ? 0.04f : 0.02f;
            // A rough boundary's table knows nothing of a film.
            const float loss = kind.film > 0 && kind.volume ? 0.03f * roughness : 0;
            EXPECT_TRUE(near(kind.film > 0 ? vec3(largest(mean)) : mean, vec3(1 - loss), tolerance))
                << " at " << roughness << ", " << cosine;
        }
    }
}

// The shares that the layers leave each other, and what facets bounce again, go by the eye's side alone. They are
// divided out here, which leaves each lobe as its model gives it.
TEST(Lobe, EachIsReciprocal) {
    Random random(5);
    Tables tables{};
    tables.ggx_albedo = ggx_albedo_table().data();
    tables.stretched_albedo = stretched_albedo_table().data();
    tables.sheen_albedo = sheen_albedo_table().data();
    const vec3 up(0, 0, 1);
    const auto above = [&] { return normalize(random.direction() * vec3(1, 1, 0) + up * random.between(0.3f, 1)); };
    for (int round = 0; round < 200; ++round) {
        const float roughness = random.between(0.3f, 1);
        const Surface black{vec3(0), 1,  0,  roughness, 1.5f,  0,    vec3(1),       0, 0, roughness,
                            up,      up, up, true,      false, true, plain_finish()};
        const auto holds = [&](const char* name, const auto& change, const auto& weight, float side) {
            Surface surface = black;
            change(surface);
            const auto value = [&](const vec3& from, const vec3& to) {
                const Bsdf bsdf = make_bsdf(tables, surface, from);
                return evaluate_bsdf(bsdf, to * vec3(1, 1, side), side > 0).value / (to.z * weight(bsdf));
            };
            const vec3 one = above();
            const vec3 other = above();
            EXPECT_GT(largest(value(one, other)), 0) << name;
            EXPECT_TRUE(near(value(one, other), value(other, one), 1e-3f)) << " for " << name;
        };
        const auto by_f90 = [](const Bsdf& bsdf) { return bsdf.f90; };
        const auto brushed = [](Surface& surface) {
            surface.base_colour = {0.9f, 0.5f, 0.2f};
            surface.metallic = 1;
            surface.finish.anisotropy = 0.7f;
            surface.finish.grain = {0.6f, 0.8f, 0};
        };
        const auto filmed = [](Surface& surface) {
            surface.specular = 1;
            surface.finish.iridescence = 1;
            surface.finish.film_ior = 1.8f;
            surface.finish.film_thickness = 350;
        };
        holds("diffuse", [](Surface& s) { s.base_colour = vec3(1); }, [](const Bsdf&) { return 1.0f; }, 1);
        holds("translucency", [](Surface& s) { s.finish.translucency = 1; }, [](const Bsdf&) { return 1.0f; }, -1);
        holds(
            "sheen", [](Surface& s) { s.finish.sheen_colour = vec3(s.finish.sheen_roughness = s.roughness); },
            [](const Bsdf& b) { return b.finish.sheen; }, 1);
        holds("specular", [](Surface& s) { s.specular = 1; }, by_f90, 1);
        holds("anisotropy", brushed, by_f90, 1);
        holds("iridescence", filmed, [](const Bsdf& b) { return b.finish.filmed_dielectric; }, 1);
        holds("coat", [](Surface& s) { s.coat = 1; }, [](const Bsdf& b) { return b.coat_weight; }, 1);
        holds(
            "thin glass", [](Surface& s) { s.base_colour = vec3(s.transmission = 1); },
            [](const Bsdf& b) { return b.transmission; }, -1);
    }
}

// By Stokes's relations, a boundary passes as much each way, less the square of the index that Candela leaves out.
TEST(Lobe, ARoughBoundaryIsReciprocalUpToTheSquareOfItsIndex) {
    Random random(6);
    Tables tables{};
    tables.ggx_albedo = ggx_albedo_table().data();
    tables.glass_albedo = glass_albedo_table().data();
    const vec3 up(0, 0, 1);
    const auto value = [&](const vec3& from, const vec3& to, bool front) {
        const Bsdf bsdf =
            make_bsdf(tables, {vec3(1), 1, 0, 0.7f, 1.5f, 1, vec3(1), 1, 0, 0, up, up, up, front, true}, from);
        return evaluate_bsdf(bsdf, to, false).value / (-to.z * bsdf.boundary);
    };
    for (int round = 0; round < 100; ++round) {
        const vec3 outside = normalize(up + 0.6f * random.direction());
        const vec3 inside = refracted(outside, normalize(up + 0.3f * random.direction()), 1.5f);
        const vec3 flip(1, 1, -1);
        ASSERT_TRUE(near(value(outside, inside, true), 2.25f * value(inside * flip, outside * flip, false), 1e-3f));
    }
}

TEST(Spectrum, IsWhiteInAllAndGivesAGlassItsAbbeNumber) {
    vec3 sum(0);
    for (int i = 0; i < 600; ++i) sum += spectrum_colour((static_cast<float>(i) + 0.5f) / 600) / 600.0f;
    EXPECT_TRUE(near(sum, vec3(1), 1e-3f));
    const auto ior_at = [](float nanometres) { return dispersed_ior(1.6f, 20.0f / 36, (nanometres - 435) / 210); };
    EXPECT_NEAR(ior_at(587.56f), 1.6, 1e-5);
    EXPECT_NEAR(0.6 / (ior_at(486.13f) - ior_at(656.27f)), 36, 0.05);
}

INSTANTIATE_TEST_SUITE_P(
    Bsdf, Lobes,
    ::testing::Values(Kind{.name = "matte", .specular = 0}, Kind{.name = "plastic"},
                      Kind{.name = "metal", .metallic = 1}, Kind{.name = "coated", .coat = 1},
                      Kind{.name = "thin_glass", .transmission = 1},
                      Kind{.name = "into_glass", .transmission = 1, .volume = true},
                      Kind{.name = "out_of_glass", .transmission = 1, .volume = true, .front = false},
                      Kind{.name = "bubble", .transmission = 1, .volume = true, .ior = 0.75f},
                      Kind{.name = "specular_glossiness", .specular = 0.5f, .ior = 1e6f},
                      Kind{.name = "sheen", .sheen = 1}, Kind{.name = "translucent", .translucency = 0.6f},
                      Kind{.name = "iridescent", .film = 350},
                      Kind{.name = "iridescent_glass", .transmission = 1, .volume = true, .film = 350},
                      Kind{.name = "brushed_metal", .metallic = 1, .anisotropy = 0.7f},
                      Kind{.name = "brushed_glass", .transmission = 1, .anisotropy = 0.4f},
                      Kind{.name = "mixed",
                           .metallic = 0.3f,
                           .transmission = 0.5f,
                           .coat = 0.5f,
                           .sheen = 0.5f,
                           .translucency = 0.5f,
                           .anisotropy = 0.3f}),
    [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace candela::testing
