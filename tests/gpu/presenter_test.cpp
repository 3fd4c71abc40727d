#include "gpu/presenter.h"

#include <gtest/gtest.h>
#include <vulkan/vulkan_core.h>

#include "engine/devices.h"

namespace candela::testing {
namespace {

// A surface that no window system is behind.
WindowSurface headless() {
    return {{VK_KHR_SURFACE_EXTENSION_NAME, VK_EXT_HEADLESS_SURFACE_EXTENSION_NAME}, [](void* handle) -> void* {
                auto* instance = static_cast<VkInstance>(handle);
                const VkHeadlessSurfaceCreateInfoEXT info{VK_STRUCTURE_TYPE_HEADLESS_SURFACE_CREATE_INFO_EXT};
                VkSurfaceKHR surface = nullptr;
                vkCreateHeadlessSurfaceEXT(instance, &info, nullptr, &surface);
                return surface;
            }};
}

TEST(Presenter, WaitsOutASurfaceOfNoSize) {
    MipChain atlas({1, 1});
    atlas.level(0)[0] = Rgba8(255);
    atlas.finish(Encoding::linear);
    const auto presenter = make_presenter(headless(), [](const auto& /*gpus*/) { return 0; }, atlas, cache_store());
    presenter->take(Image<Rgba8>({3, 2}));
    for (const uvec2 size : {uvec2(0), uvec2(20, 10), uvec2(20, 0), uvec2(20, 10), uvec2(7, 9)})
        EXPECT_EQ(presenter->present(size, size.x == 20, {}), size.y > 0);
}

}  // namespace
}  // namespace candela::testing
