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
};

class Lobes : public ::testing::TestWithParam<Kind> {
protected:
    static Bsdf white(float roughness, const vec3& to_eye) {
        const Kind& kind = GetParam();
        const vec3 up(0, 0, 1);
        Tables tables{};
        tables.ggx_albedo = ggx_albedo_table().data();
        tables.glass_albedo = glass_albedo_table().data();
        const Surface surface{vec3(1),
                              1,
                              kind.metallic,
                              roughness,
                              1.5f,
                              kind.specular,
                              vec3(1),
                              kind.transmission,
                              kind.coat,
                              roughness,
                              up,
                              up,
                              up,
                              kind.front,
                              kind.volume};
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
            EXPECT_TRUE(near(sum / float{samples}, vec3(1), 0.02f)) << " at " << roughness << ", " << cosine;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(
    Bsdf, Lobes,
    ::testing::Values(Kind{.name = "matte", .specular = 0}, Kind{.name = "plastic"},
                      Kind{.name = "metal", .metallic = 1}, Kind{.name = "coated", .coat = 1},
                      Kind{.name = "thin_glass", .transmission = 1},
                      Kind{.name = "into_glass", .transmission = 1, .volume = true},
                      Kind{.name = "out_of_glass", .transmission = 1, .volume = true, .front = false},
                      Kind{.name = "mixed", .metallic = 0.3f, .transmission = 0.5f, .coat = 0.5f}),
    [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace candela::testing
