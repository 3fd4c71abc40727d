#pragma once

#include <SDL.h>

#include "gpu/presenter.h"

namespace candela::player {

// An SDL window. Making one throws Failure where there is no display.
class Window {
public:
    Window(uvec2 size, bool for_vulkan);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    [[nodiscard]] SDL_Window* handle() const { return window_; }
    [[nodiscard]] bool is_for_vulkan() const { return (SDL_GetWindowFlags(window_) & SDL_WINDOW_VULKAN) != 0; }
    [[nodiscard]] WindowSurface surface() const;

    // In pixels. 0 while it is minimised or hidden.
    [[nodiscard]] uvec2 size() const;
    void resize(uvec2 size);

    // From a pointer's position, or its step, to the form that a Navigator takes.
    [[nodiscard]] dvec2 place_of(ivec2 position) const;
    [[nodiscard]] dvec2 step_of(ivec2 step) const;

    void set_title(const std::string& title);

    // Hides the pointer and keeps it in the window.
    static void hold_pointer(bool held);

private:
    [[nodiscard]] dvec2 size_in_points() const;

    SDL_Window* window_ = nullptr;
};

}  // namespace candela::player
