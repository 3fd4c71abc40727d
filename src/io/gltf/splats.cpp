#include "io/gltf/splats.h"

#include "core/memory.h"

namespace candela::gltf {
namespace {

constexpr float deviations_drawn = 3;
constexpr float constant_harmonic = 0.28209479f;

// Beside a splat's largest card, one that has less of its area is left out.
constexpr float least_card_share = 0.15f;

// Cards that cross hide more than one would. This much of their depth, over all views, covers what the splat does.
// The ellipsoid's mean outline is by Thomsen's formula, and a card's is half its area.
float share_of_depth(const vec3& areas) {
    constexpr float power = 1.6075f;
    const vec3 shares = areas / (areas.x + areas.y + areas.z);
    return std::min(2 * std::pow(glm::dot(glm::pow(shares, vec3(power)), vec3(1.0f / 3)), 1 / power), 1.0f);
}

MipChain gaussian_image() {
    constexpr uint32_t side = 64;
    MipChain image{uvec2(side)};
    for (uint32_t i = 0; i < side * side; ++i) {
        const float reach =
            deviations_drawn * glm::length((vec2(uvec2(i % side, i / side)) + 0.5f) * (2.0f / side) - 1.0f);
        image.level(0)[i] = {255, 255, 255,
                             reach < deviations_drawn ? std::round(255 * std::exp(-reach * reach / 2)) : 0};
    }
    return image;
}

}  // namespace

void spread_splats(Piece& piece, const Json& primitive,
                   const std::function<Elements<float>(std::string_view)>& attribute) {
    Geometry& geometry = piece.geometry;
    const auto needed = [&](std::string_view name) {
        Elements<float> elements = attribute(formatted("KHR_gaussian_splatting:{}", name));
        if (elements.count() < geometry.vertices.size())
            primitive["attributes"].refuse("its splats lack KHR_gaussian_splatting:{}", name);
        return elements;
    };
    const Elements<float> rotations = needed("ROTATION");
    const Elements<float> scales = needed("SCALE");
    const Elements<float> opacities = needed("OPACITY");
    const Elements<float> harmonics = needed("SH_DEGREE_0_COEF_0");
    const bool is_srgb = primitive.extension("KHR_gaussian_splatting")["colorSpace"].text("srgb").starts_with("srgb");
    check_memory(12.0 * static_cast<double>(piece.points.size() * (sizeof(Vertex) + sizeof(VertexExtra))),
                 "its splats");

    Geometry cards;
    for (const uint32_t point : std::exchange(piece.points, {})) {
        const vec4 turn = rotations.get(point, vec4(0, 0, 0, 1));
        const mat3 axes = glm::mat3_cast(glm::normalize(glm::quat(turn.w, turn.x, turn.y, turn.z)));
        const vec3 reach = deviations_drawn * glm::abs(scales.get(point, vec3(0)));
        vec3 areas(reach.y * reach.z, reach.z * reach.x, reach.x * reach.y);
        areas *= glm::step(least_card_share * std::max({areas.x, areas.y, areas.z}), areas);
        const vec3 colour = glm::max(0.5f + constant_harmonic * harmonics.get(point, vec3(0)), 0.0f);
        const float clear = 1 - std::clamp(opacities.get(point, vec2(0)).x, 0.0f, 1.0f);
        const VertexExtra extra{
            .colour = {is_srgb ? linear_from_srgb(colour) : colour, 1 - std::pow(clear, share_of_depth(areas))}};
        for (int normal = 0; normal < 3; ++normal) {
            if (!(areas[normal] > 0 && extra.colour.a > 0)) continue;
            const auto first = static_cast<uint32_t>(cards.vertices.size());
            const auto along = [&](int step) { return axes[(normal + step) % 3] * reach[(normal + step) % 3]; };
            for (const vec2 uv : {vec2(0, 0), vec2(1, 0), vec2(1, 1), vec2(0, 1)}) {
                const vec3 offset = along(1) * (2 * uv.x - 1) + along(2) * (2 * uv.y - 1);
                cards.vertices.push_back({.position = geometry.vertices[point].position + offset, .uv = uv});
                cards.extras.push_back(extra);
            }
            cards.triangles.insert(cards.triangles.end(), {first + uvec3(0, 1, 2), first + uvec3(0, 2, 3)});
        }
    }
    geometry = std::move(cards);
    piece.is_splats = true;
}

void give_splats_material(Draft& draft, TextureLoader& textures) {
    MaterialId id;
    for (const Draft::Use& use : draft.uses) {
        if (!draft.pieces[use.piece].is_splats) continue;
        if (!id) {
            Material material{.name = "splats", .alpha_mode = AlphaMode::blend, .double_sided = true, .unlit = true};
            material.texture(Slot::base_colour) = {.wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp};
            id = draft.model.rest.materials.add(std::move(material));
            textures.request(id, Slot::base_colour, ImageSource{"the falloff of splats", gaussian_image});
        }
        draft.primitive(use) = {.material = id};
    }
}

}  // namespace candela::gltf
