#pragma once

#include <random>

#include "core/math.h"

namespace candela::testing {

// The same numbers on every run.
class Random {
public:
    explicit Random(uint32_t seed) : engine_(seed) {}

    float unit() { return static_cast<float>(engine_() >> 8) / (1 << 24); }
    float between(float low, float high) { return low + (high - low) * unit(); }
    uint32_t below(size_t count) { return static_cast<uint32_t>(engine_() % count); }
    vec2 square() { return vec2{unit(), unit()}; }
    vec3 colour() { return vec3{unit(), unit(), unit()}; }
    vec3 point(float reach) { return (2.0f * colour() - 1.0f) * reach; }

    vec3 direction() {
        const float height = between(-1, 1);
        const float angle = between(0, 2 * glm::pi<float>());
        return {std::sqrt(1 - height * height) * vec2(std::cos(angle), std::sin(angle)), height};
    }

private:
    std::mt19937 engine_;
};

}  // namespace candela::testing
