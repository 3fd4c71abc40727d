#include "support/playing.h"
#include "support/random.h"

namespace candela::testing {
namespace {

// The walker starts at the origin, on a wide floor, and faces -Z.
class Walking : public Playing {
protected:
    void build(const std::string& boxes, const std::string& walker = "{}") {
        begin(
            formatted(
                R"({{"id": "me", "walker": {}, "shape": {{"size": 0.5}}}}, {{"id": "eye", "parent": "me", "camera": {{}}}})",
                walker) +
            box({0, -0.5, 0}, {1000, 1, 1000}) + boxes);
    }

    static std::string box(const dvec3& centre, const dvec3& size, const dvec3& angles = {}) {
        const dquat turn(angles);
        return formatted(
            R"(, {{"transform": {{"translation": [{}], "rotation": [{}], "scale": [{}]}}, "shape": {{}}}})",
            to_text(centre), to_text(dvec4(turn.x, turn.y, turn.z, turn.w)), to_text(size));
    }

    [[nodiscard]] dvec3 feet() const { return subject.scene.world_from(subject.scene.with_id("me"))[3]; }

    const InputFrame forward{.down = {"w"}};
};

TEST_F(Walking, ClimbsStairsAtAnyFrameRateButNotALedge) {
    std::string stairs = box({0, 0.6, -8}, {4, 1.2, 8.5}) + box({0, 1.45, -9}, {4, 0.5, 1});
    for (int i = 1; i < 6; ++i) stairs += box({0, 0.1 * i, -2.1 - 0.3 * i}, {4, 0.2 * i, 0.3});
    for (const int rate : {10, 60, 240}) {
        build(stairs);
        play(4 * rate, {.seconds = 1.0 / rate, .down = {"w"}});
        EXPECT_NEAR(feet().y, 1.2, 1e-3) << rate;
        EXPECT_NEAR(feet().z, -8.22, 0.04) << rate;
        play(3 * rate, {.seconds = 1.0 / rate, .down = {"s"}});
        EXPECT_NEAR(feet().y, 0, 1e-3) << rate;
    }
}

TEST_F(Walking, SlidesAlongAWall) {
    build(box({0, 2, -1}, {100, 4, 0.01}));
    play(60, {.down = {"w", "d"}});
    EXPECT_NEAR(feet().x, 3.5 * std::sqrt(0.5), 1e-3);
    EXPECT_NEAR(feet().z, -0.695, 1e-3);
}

TEST_F(Walking, GoesUpAGentleSlopeAndNotASteepOne) {
    build(box({0, 0, -2}, {9, 0.01, 40}, {0.6, 0, 0}));
    play(120, forward);
    EXPECT_NEAR(feet().y, 5 * std::tan(0.6), 0.2);
    build(box({0, 0, -2}, {9, 0.01, 40}, {1, 0, 0}));
    play(120, forward);
    EXPECT_LT(feet().y, 0.05);
}

TEST_F(Walking, JumpsAndStopsAtACeiling) {
    for (const auto& [ceiling, highest] : {std::pair{9.0, 0.72}, {2.5, 0.2}}) {
        build(box({0, ceiling, 0}, {9, 1, 9}));
        play(1);
        play(1, {.down = {"space"}});
        double reached = 0;
        for (int i = 0; i < 60; ++i) {
            play(1);
            reached = std::max(reached, feet().y);
        }
        EXPECT_NEAR(reached, highest, 0.02);
        EXPECT_NEAR(feet().y, 0, 1e-3);
    }
}

TEST_F(Walking, TheMouseTurnsItAndTiltsItsCamera) {
    build("");
    play(1, {.mouse = {glm::half_pi<double>() / 0.0025, -9999}});
    play(60, {.axes = {0, -1}});
    EXPECT_LT(glm::distance(feet(), dvec3(3.5, 0, 0)), 1e-3);
    EXPECT_NEAR(-game->snapshot().cameras.at(0).world_from_view[2].y, std::sin(1.5), 1e-6);
}

TEST_F(Walking, NeverLeavesARoomOfThinWallsAndClutter) {
    for (uint32_t seed = 0; seed < 4; ++seed) {
        Random random(seed);
        std::string room;
        for (const double side : {-4.0, 4.0})
            room += box({side, 0, 0}, {0.01, 40, 9}) + box({0, 0, side}, {9, 40, 0.01});
        for (int i = 0; i < 12; ++i)
            room += box(dvec3(random.direction()) * dvec3(3.5, 0.5, 3.5), random.colour() + 0.05f, random.point(3));
        build(room, R"({"speed": 20})");
        for (int i = 0; i < 300; ++i) {
            InputFrame input{
                .seconds = random.between(0, 0.15f), .down = {"w"}, .mouse = {random.between(-300, 300), 0}};
            if (random.below(9) == 0) input.down.insert("space");
            play(1, input);
            ASSERT_TRUE(std::abs(feet().x) < 4 && std::abs(feet().z) < 4 && feet().y > -0.36)
                << seed << " " << i << ": " << to_text(feet());
        }
    }
}

}  // namespace
}  // namespace candela::testing
