#pragma once

#include <memory>
#include <string>

#include "render/renderer.h"

namespace candela {

// Open Image Denoise on the CPU. Its device and filter are kept from one film to the next.
class Denoiser {
public:
    // Why there can be no denoising here, or else empty.
    static std::string lack();

    // Leaves the film as it was, and gives false, if the monitor stops it.
    bool denoise(Film& film, float exposure, const Monitor& monitor);

private:
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace candela
