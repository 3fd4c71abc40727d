#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/limits.h"
#include "core/mip_chain.h"

namespace candela {

// Holds images within a number of bytes, by dropping the largest levels of the largest ones. What is left does not
// depend on the order that they came in.
class ImageBudget {
public:
    explicit ImageBudget(size_t bytes) : room_(bytes) {}

    // It gives the image's number.
    size_t add(std::shared_ptr<const MipChain> image);
    [[nodiscard]] const std::shared_ptr<const MipChain>& operator[](size_t number) const { return images_[number]; }

    // Empty unless levels were dropped. `memory` names where they had to fit.
    [[nodiscard]] std::optional<std::string> warning(std::string_view memory) const;

private:
    void shrink(std::shared_ptr<const MipChain>& image);

    size_t room_;
    size_t wanted_ = 0;
    size_t held_ = 0;
    uint32_t side_ = limits::image_side;
    std::vector<std::shared_ptr<const MipChain>> images_;
};

}  // namespace candela
