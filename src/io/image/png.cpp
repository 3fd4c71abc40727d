#include <csetjmp>
#include <cstring>
#include <string>

#include <png.h>
#include <zlib.h>

#include "io/image/codecs.h"

namespace candela {
namespace {

// Its error pointer is a string.
void on_error(png_structp png, png_const_charp message) {
    *static_cast<std::string*>(png_get_error_ptr(png)) = message;
    png_longjmp(png, 1);
}

void on_warning(png_structp /*png*/, png_const_charp /*message*/) {}

// libpng reports an error by a long jump, so the calls that can fail run in functions that own nothing.
class PngReader {
public:
    explicit PngReader(Bytes bytes)
        : rest_(bytes),
          png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, &message_, on_error, on_warning)),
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

class PngWriter {
public:
    PngWriter()
        : png_(png_create_write_struct(PNG_LIBPNG_VER_STRING, &message_, on_error, on_warning)),
          info_(png_create_info_struct(png_)) {
        if (info_ == nullptr) throw std::bad_alloc();
    }
    PngWriter(const PngWriter&) = delete;
    PngWriter& operator=(const PngWriter&) = delete;
    ~PngWriter() { png_destroy_write_struct(&png_, &info_); }

    Encoded write(const Image<Rgba8>& image, bool alpha) {
        // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp)
        if (setjmp(png_jmpbuf(png_)) != 0) fail("can't encode a PNG: {}", message_);
        png_set_write_fn(png_, &file_, on_write, [](png_structp) {});
        png_set_IHDR(png_, info_, image.width(), image.height(), 8, alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB,
                     PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        png_set_sRGB(png_, info_, PNG_sRGB_INTENT_PERCEPTUAL);
        // A rendered picture has few repeats to search for. Coding only runs is many times quicker, and about as small.
        png_set_filter(png_, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_PAETH);
        png_set_compression_strategy(png_, Z_RLE);
        png_write_info(png_, info_);
        if (!alpha) png_set_filler(png_, 0, PNG_FILLER_AFTER);
        for (size_t y = 0; y < image.height(); ++y) png_write_row(png_, &image[0, y].r);
        png_write_end(png_, nullptr);
        return std::move(file_);
    }

private:
    static void on_write(png_structp png, png_bytep bytes, size_t count) {
        static_cast<Encoded*>(png_get_io_ptr(png))->append_range(std::span(bytes, count));
    }

    Encoded file_;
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

Encoded encode_png(const Image<Rgba8>& image, bool alpha) { return PngWriter().write(image, alpha); }

}  // namespace candela
