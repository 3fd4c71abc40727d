#include "engine/texture_fitter.h"

#include "core/image_budget.h"

namespace candela {

TextureFitter::Materials TextureFitter::fit(const Materials& materials, size_t room, Warnings& warnings) {
    if (materials == given_ && room == room_) return fitted_;
    std::map<SharedImage, SharedImage> images;
    for (const Material& material : *materials) {
        for (const Texture& texture : material.textures) {
            if (texture.image) images.try_emplace(texture.image);
        }
    }
    if (room != room_ || !std::ranges::equal(images | std::views::keys, stand_ins_ | std::views::keys)) {
        ImageBudget budget(room);
        for (const SharedImage& image : images | std::views::keys) budget.add(image);
        size_t number = 0;
        for (SharedImage& stand_in : images | std::views::values) stand_in = budget[number++];
        stand_ins_ = std::move(images);
        if (const std::optional<std::string> warning = budget.warning("the GPU's memory")) warnings.push_back(*warning);
    }

    room_ = room;
    given_ = fitted_ = materials;
    if (std::ranges::equal(stand_ins_ | std::views::keys, stand_ins_ | std::views::values)) return fitted_;
    Table<Material> fitted = *materials;
    for (Material& material : fitted) {
        for (Texture& texture : material.textures)
            texture.image = texture.image ? stand_ins_.at(texture.image) : nullptr;
    }
    return fitted_ = std::make_shared<const Table<Material>>(std::move(fitted));
}

}  // namespace candela
