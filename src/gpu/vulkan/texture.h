#pragma once

#include "gpu/vulkan/staging.h"

namespace candela::gpu {

// An image with its mip levels, ready to sample once the staging has finished.
class GpuTexture {
public:
    GpuTexture(const Device& device, Staging& staging, const MipChain& chain);

    [[nodiscard]] VkImageView view() const { return view_.get(); }

private:
    Owned<VkImage> image_;
    Owned<VkImageView> view_;
};

}  // namespace candela::gpu
