#include "player/window.h"

#include <SDL_vulkan.h>

namespace candela::player {
namespace {

SDL_Window* open_window(uvec2 size, bool for_vulkan) {
    // SDL would otherwise settle for a driver that shows nothing.
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "x11,wayland", SDL_HINT_DEFAULT);
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        fail("there is no display to open a window on ({}); `candela render` needs none", SDL_GetError());
    // SDL asks the loader for itself, so it must be told of the software driver where there is no other.
    if (for_vulkan && SDL_Vulkan_LoadLibrary(nullptr) != 0)
        SDL_setenv("VK_ADD_DRIVER_FILES", software_driver_manifest().c_str(), 0);
    // X11 takes a CPU's pixels as they are. SDL would send them through OpenGL, which may itself be in software.
    if (SDL_GetCurrentVideoDriver() == std::string_view("x11")) SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    const ivec2 points(size);
    SDL_Window* window =
        SDL_CreateWindow("Candela", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, points.x, points.y,
                         (for_vulkan ? SDL_WINDOW_VULKAN : 0) | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window == nullptr) fail("can't open a window: {}", SDL_GetError());
    return window;
}

}  // namespace

Window::Window(uvec2 size, bool for_vulkan) {
    try {
        window_ = open_window(size, for_vulkan);
    } catch (...) {
        SDL_Quit();
        throw;
    }
}

Window::~Window() {
    SDL_DestroyWindow(window_);
    SDL_Quit();
}

WindowSurface Window::surface() const {
    unsigned count = 0;
    SDL_Vulkan_GetInstanceExtensions(window_, &count, nullptr);
    std::vector<const char*> extensions(count);
    SDL_Vulkan_GetInstanceExtensions(window_, &count, extensions.data());
    return {extensions, [window = window_](void* instance) -> void* {
                VkSurfaceKHR made = nullptr;
                if (SDL_Vulkan_CreateSurface(window, static_cast<VkInstance>(instance), &made) == SDL_FALSE)
                    fail("can't draw in the window: {}", SDL_GetError());
                return made;
            }};
}

uvec2 Window::size() const {
    ivec2 pixels(0);
    if ((SDL_GetWindowFlags(window_) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) == 0)
        SDL_GetWindowSizeInPixels(window_, &pixels.x, &pixels.y);
    return pixels;
}

dvec2 Window::size_in_points() const {
    ivec2 points(1);
    SDL_GetWindowSize(window_, &points.x, &points.y);
    return glm::max(points, 1);
}

void Window::resize(uvec2 size) {
    const ivec2 points = glm::max(dvec2(size) * size_in_points() / dvec2(glm::max(this->size(), 1u)), 1.0);
    SDL_SetWindowSize(window_, points.x, points.y);
}

dvec2 Window::step_of(ivec2 step) const { return dvec2(step.x, -step.y) * (2 / size_in_points().y); }

dvec2 Window::place_of(ivec2 position) const {
    const dvec2 points = size_in_points();
    return (dvec2(position) + 0.5 - points / 2.0) * dvec2(2, -2) / points.y;
}

void Window::set_title(const std::string& title) {
    if (title != SDL_GetWindowTitle(window_)) SDL_SetWindowTitle(window_, title.c_str());
}

void Window::hold_pointer(bool held) {
    if (held != (SDL_GetRelativeMouseMode() == SDL_TRUE)) SDL_SetRelativeMouseMode(held ? SDL_TRUE : SDL_FALSE);
}

}  // namespace candela::player
