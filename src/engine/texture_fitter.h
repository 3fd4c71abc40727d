#pragma once

#include <map>

#include "core/error.h"
#include "scene/material.h"

namespace candela {

// Stands smaller images in for those that a device has no room for. They are made again only when the images or the
// room change.
class TextureFitter {
public:
    using Materials = std::shared_ptr<const Table<Material>>;

    Materials fit(const Materials& materials, size_t room, Warnings& warnings);

private:
    using SharedImage = std::shared_ptr<const MipChain>;

    size_t room_ = 0;
    Materials given_;
    Materials fitted_;
    std::map<SharedImage, SharedImage> stand_ins_;  // An image that fits stands for itself.
};

}  // namespace candela
