#include "core/image_budget.h"

#include "core/formatted.h"

namespace candela {

size_t ImageBudget::add(std::shared_ptr<const MipChain> image) {
    wanted_ += image->bytes();
    held_ += image->bytes();
    shrink(images_.emplace_back(std::move(image)));
    while (held_ > room_ && side_ > 1) {
        side_ /= 2;
        for (std::shared_ptr<const MipChain>& each : images_) shrink(each);
    }
    return images_.size() - 1;
}

void ImageBudget::shrink(std::shared_ptr<const MipChain>& image) {
    uint32_t level = 0;
    while (std::max(image->size(level).x, image->size(level).y) > side_) ++level;
    if (level == 0) return;
    MipChain smaller = image->copy_of_level(level);
    smaller.finish(image->encoding());
    held_ -= image->bytes() - smaller.bytes();
    image = std::make_shared<const MipChain>(std::move(smaller));
}

std::optional<std::string> ImageBudget::warning(std::string_view memory) const {
    if (held_ == wanted_) return std::nullopt;
    return formatted("the textures take {} MiB and may have {} MiB of {}, so none keeps more than {} pixels a side",
                     divide_up<size_t>(wanted_, 1 << 20), room_ >> 20, memory, side_);
}

}  // namespace candela
