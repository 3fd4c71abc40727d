#pragma once

// The components that only entities have. component_kinds.cpp says what each field means.

#include "scene/settings.h"
#include "scene/value.h"

namespace candela {

struct ModelUse {
    AssetId asset;
    std::string variant;
    bool solid = true;
};

// Changes to the entity's model or shape. A key is "node/NAME/FIELD" or "material/NAME/FIELD".
struct Overrides {
    Fields values;
};

struct Shape {
    enum class Kind : uint8_t { box, sphere, plane, cylinder };

    Kind kind = Kind::box;
    vec3 size{1};
    vec3 colour{0.8f};
    float checker = 0.5f;
    float metallic = 0;
    float roughness = 0.6f;
    vec3 emission{0};
    bool solid = true;
};

constexpr std::array<std::string_view, 4> describe(Tag<Shape::Kind> /*tag*/) {
    return {"box", "sphere", "plane", "cylinder"};
}

struct Animator {
    std::string animation;
    double start = 0;
    float offset = 0;
    float speed = 1;
    bool loop = true;
    float fade = 0;
    std::string from;
    float from_offset = 0;
    float from_speed = 1;
    bool from_loop = true;
};

struct EnvironmentLight {
    enum class Kind : uint8_t { sky, studio, even, map };

    Kind kind = Kind::sky;
    vec3 radiance{1};
    AssetId map;
    Lighting lighting;

    bool operator==(const EnvironmentLight&) const = default;
};

constexpr std::array<std::string_view, 4> describe(Tag<EnvironmentLight::Kind> /*tag*/) {
    return {"sky", "studio", "even", "map"};
}

struct Script {
    AssetId asset;
};

struct Walker {
    float height = 1.8f;
    float radius = 0.3f;
    float step = 0.35f;
    float slope = 0.85f;
    float gravity = 14;
    bool steered = true;
    float speed = 3.5f;
    float jump = 4.6f;
    dvec3 velocity{0};
    bool grounded = false;
};

// What holds for a whole scene.
struct Project {
    std::string title;
    Quality quality = Quality::high;
    uint32_t frame_cap = Settings().frame_cap;
    std::string camera;
    std::optional<float> fixed_exposure;
    ToneMap tonemap = ToneMap::neutral;
    Look look;

    bool operator==(const Project&) const = default;
};

}  // namespace candela
