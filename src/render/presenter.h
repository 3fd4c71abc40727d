#pragma once

#include "core/image.h"
#include "render/overlay.h"

namespace candela {

// Shows a picture and an overlay in a window. It keeps its own copy of the picture, so it can go on showing that while
// another thread draws the next. Its functions throw Failure.
class Presenter {
public:
    Presenter() = default;
    Presenter(const Presenter&) = delete;
    Presenter& operator=(const Presenter&) = delete;
    virtual ~Presenter() = default;

    virtual void take(const Image<Rgba8>& picture) = 0;

    // The picture is stretched over the window. It gives false where the window had no image to give.
    virtual bool present(uvec2 window_size, bool vsync, const Overlay& overlay) = 0;
};

}  // namespace candela
