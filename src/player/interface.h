#pragma once

#include "player/window.h"

namespace candela::player {

// Dear ImGui, from a window's events to an Overlay.
class Interface {
public:
    // `has_large_fonts` adds fonts for text of any size.
    explicit Interface(const Window& window, bool has_large_fonts = false);
    // For pictures of that size, with no window and no input.
    explicit Interface(uvec2 size);
    Interface(const Interface&) = delete;
    Interface& operator=(const Interface&) = delete;
    ~Interface();

    [[nodiscard]] static MipChain atlas();

    static void hear(const SDL_Event& event);
    [[nodiscard]] static bool wants_pointer();
    [[nodiscard]] static bool wants_keys();

    // `widgets` makes the ImGui calls. While `deaf`, the pointer is the scene's alone.
    static Overlay frame(bool deaf, const std::function<void()>& widgets);
};

}  // namespace candela::player
