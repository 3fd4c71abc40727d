#pragma once

#include <memory>

#include "core/image.h"

namespace candela {

// An sRGB picture in memory that may be a GPU driver's, which saves copying it. That stays for as long as this does.
struct LentPicture {
    uvec2 size{0};
    std::span<Rgba8> pixels;
    std::shared_ptr<void> memory;
};

inline LentPicture lend(Image<Rgba8> picture) {
    const auto kept = std::make_shared<Image<Rgba8>>(std::move(picture));
    return {kept->size(), kept->pixels(), kept};
}

}  // namespace candela
