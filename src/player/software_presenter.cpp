#include "player/software_presenter.h"

namespace candela::player {
namespace {

using Texture = std::unique_ptr<SDL_Texture, decltype(&SDL_DestroyTexture)>;

class SoftwarePresenter final : public Presenter {
public:
    // It takes either a window or a surface.
    SoftwarePresenter(SDL_Window* window, SDL_Surface* surface, const MipChain& atlas)
        : surface_(surface, SDL_FreeSurface),
          renderer_(window != nullptr ? SDL_CreateRenderer(window, -1, SDL_RENDERER_SOFTWARE)
                                      : SDL_CreateSoftwareRenderer(surface),
                    SDL_DestroyRenderer) {
        if (!renderer_) fail("can't draw in the window: {}", SDL_GetError());
        atlas_ = make_texture(atlas.size(), atlas.level(0), SDL_BLENDMODE_BLEND);
    }

    void take(const Image<Rgba8>& picture) override {
        // What is transparent lies over a chequerboard, as on a GPU.
        Image<Rgba8> shown = picture;
        for (size_t y = 0; y < shown.height(); ++y) {
            for (size_t x = 0; x < shown.width(); ++x) {
                Rgba8& pixel = shown[x, y];
                const uint32_t grey = (x / 12 + y / 12) % 2 == 0 ? 102 : 140;
                if (pixel.a < 255) pixel = {(uvec3(pixel) * uint32_t{pixel.a} + grey * (255 - pixel.a)) / 255u, 255};
            }
        }
        picture_ = make_texture(shown.size(), shown.pixels(), SDL_BLENDMODE_NONE);
    }

    bool present(uvec2 /*window_size*/, bool vsync, const Overlay& overlay) override {
        SDL_Renderer* renderer = renderer_.get();
        if (std::exchange(vsync_, vsync) != vsync) SDL_RenderSetVSync(renderer, vsync ? 1 : 0);
        SDL_RenderSetClipRect(renderer, nullptr);
        SDL_SetRenderDrawColor(renderer, 31, 31, 31, 255);
        picture_ ? SDL_RenderCopy(renderer, picture_.get(), nullptr, nullptr) : SDL_RenderClear(renderer);
        constexpr int stride = sizeof(shading::OverlayVertex);
        const shading::OverlayVertex* next = overlay.vertices.data();
        for (const Overlay::Batch& batch : overlay.batches) {
            if (batch.vertex_count == 0) continue;
            const ivec2 low = batch.low;
            const ivec2 size = ivec2(batch.high) - low;
            const SDL_Rect box{low.x, low.y, size.x, size.y};
            const shading::OverlayVertex* first = std::exchange(next, next + batch.vertex_count);
            if (size.x <= 0 || size.y <= 0) continue;
            SDL_RenderSetClipRect(renderer, &box);
            SDL_RenderGeometryRaw(renderer, atlas_.get(), &first->place.x, stride,
                                  reinterpret_cast<const SDL_Color*>(&first->colour), stride, &first->uv.x, stride,
                                  static_cast<int>(batch.vertex_count), nullptr, 0, 0);
        }
        SDL_RenderPresent(renderer);
        return true;
    }

private:
    [[nodiscard]] Texture make_texture(ivec2 size, std::span<const Rgba8> texels, SDL_BlendMode blending) const {
        Texture texture(
            SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, size.x, size.y),
            SDL_DestroyTexture);
        if (!texture || SDL_UpdateTexture(texture.get(), nullptr, texels.data(), size.x * int{sizeof(Rgba8)}) != 0)
            fail("can't draw in the window: {}", SDL_GetError());
        SDL_SetTextureBlendMode(texture.get(), blending);
        if (blending == SDL_BLENDMODE_BLEND) SDL_SetTextureScaleMode(texture.get(), SDL_ScaleModeLinear);
        return texture;
    }

    std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)> surface_;
    std::unique_ptr<SDL_Renderer, decltype(&SDL_DestroyRenderer)> renderer_;
    Texture atlas_{nullptr, SDL_DestroyTexture};
    Texture picture_{nullptr, SDL_DestroyTexture};
    bool vsync_ = false;
};

}  // namespace

std::unique_ptr<Presenter> make_software_presenter(const Window& window, const MipChain& atlas) {
    return std::make_unique<SoftwarePresenter>(window.handle(), nullptr, atlas);
}

std::unique_ptr<Presenter> make_software_presenter(Image<Rgba8>& canvas, const MipChain& atlas) {
    const ivec2 size = canvas.size();
    return std::make_unique<SoftwarePresenter>(
        nullptr,
        SDL_CreateRGBSurfaceWithFormatFrom(canvas.pixels().data(), size.x, size.y, 32, 4 * size.x,
                                           SDL_PIXELFORMAT_RGBA32),
        atlas);
}

}  // namespace candela::player
