#include <csetjmp>
#include <cstring>
#include <string>

#include <png.h>

#include "io/image/codecs.h"

namespace candela {
namespace {

// libpng reports an error by a long jump, so the calls that can fail run in functions that own nothing.
class PngReader {
public:
    explicit PngReader(Bytes bytes)
        : rest_(bytes),
          png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, [](png_structp, png_const_charp) {})),
          info_(png_create_info_struct(png_)) {
        if (info_ == nullptr) throw std::bad_alloc();
    }
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    uvec2 read_header() {
        // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp)
        if (setjmp(png_jmpbuf(png_)) != 0) fail("broken PNG: {}", message_);
        png_set_read_fn(png_, this, on_read);
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        png_read_info(png_, info_);
        return {png_get_image_width(png_, info_), png_get_image_height(png_, info_)};
    }

    void read_pixels(std::span<Rgba8> pixels, uvec2 size) {
        // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp)
        if (setjmp(png_jmpbuf(png_)) != 0) fail("broken PNG: {}", message_);
        png_set_expand(png_);
        png_set_scale_16(png_);
        png_set_gray_to_rgb(png_);
        png_set_add_alpha(png_, 255, PNG_FILLER_AFTER);
        const int passes = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        for (int pass = 0; pass < passes; ++pass) {
            for (size_t y = 0; y < size.y; ++y) png_read_row(png_, &pixels[y * size.x].r, nullptr);
        }
    }

private:
    static void on_error(png_structp png, png_const_charp message) {
        static_cast<PngReader*>(png_get_error_ptr(png))->message_ = message;
        png_longjmp(png, 1);
    }

    static void on_read(png_structp png, png_bytep into, size_t count) {
        Bytes& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
        if (count > rest.size()) png_error(png, "the file ends early");
        std::memcpy(into, rest.data(), count);
        rest = rest.subspan(count);
    }

    Bytes rest_;
    std::string message_;
    png_structp png_;
    png_infop info_;
};

}  // namespace

MipChain decode_png(Bytes bytes) {
    PngReader reader(bytes);
    MipChain chain(reader.read_header());
    reader.read_pixels(chain.level(0), chain.size());
    return chain;
}

Encoded encode_png(const Image<Rgba8>& image, bool alpha) {
    const Encoded rgb = alpha ? Encoded{} : without_alpha(image);
    png_image png{.version = PNG_IMAGE_VERSION, .width = image.width(), .height = image.height()};
    png.format = alpha ? PNG_FORMAT_RGBA : PNG_FORMAT_RGB;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    Encoded file(size);
    if (png_image_write_to_memory(&png, file.data(), &size, 0, alpha ? &image[0, 0].r : rgb.data(), 0, nullptr) == 0) {
        fail("can't encode a PNG: {}", std::string_view(png.message));
    }
    file.resize(size);
    return file;
}

}  // namespace candela
