#include <OpenEXR/ImfChannelList.h>
#include <OpenEXR/ImfFrameBuffer.h>
#include <OpenEXR/ImfHeader.h>
#include <OpenEXR/ImfInputFile.h>
#include <OpenEXR/ImfOutputFile.h>
#include <OpenEXR/ImfStdIO.h>

#include "io/image/codecs.h"

namespace candela {
namespace {

constexpr std::array<const char*, 4> colour_channels{"R", "G", "B", "A"};

Imf::Slice slice_of(const Image<vec4>& image, int channel, const Imath::Box2i& window) {
    return Imf::Slice::Make(Imf::FLOAT, &image[0, 0][channel], window, sizeof(vec4), sizeof(vec4) * image.width());
}

}  // namespace

Image<vec4> decode_exr(Bytes bytes) {
    Imf::StdISStream stream;
    stream.str(std::string(as_text(bytes)));
    Imf::InputFile file(stream);
    const Imath::Box2i window = file.header().dataWindow();
    const auto side = [](int low, int high) { return static_cast<size_t>(std::int64_t{high} - low + 1); };
    check_image_size(side(window.min.x, window.max.x), side(window.min.y, window.max.y));
    const auto has = [&](const char* name) { return file.header().channels().findChannel(name) != nullptr; };
    const bool grey = !has("R");
    if (grey && (!has("Y") || has("RY"))) fail("this EXR has neither R, G and B channels nor a lone Y");

    Image<vec4> image(uvec2(window.size().x + 1, window.size().y + 1), vec4(1));
    Imf::FrameBuffer frame;
    for (int i = 0; i < (grey ? 1 : 3); ++i) frame.insert(grey ? "Y" : colour_channels[i], slice_of(image, i, window));
    file.setFrameBuffer(frame);
    file.readPixels(window.min.y, window.max.y);
    if (grey) {
        for (vec4& pixel : image.pixels()) pixel = vec4(vec3(pixel.x), 1);
    }
    return image;
}

Encoded encode_exr(const Image<vec4>& image, int channels) {
    const ivec2 size(image.size());
    Imf::Header header(size.x, size.y);
    Imf::FrameBuffer frame;
    for (int i = 0; i < channels; ++i) {
        const char* name = channels == 1 ? "Z" : colour_channels[i];
        header.channels().insert(name, Imf::Channel(Imf::FLOAT));
        frame.insert(name, slice_of(image, i, header.dataWindow()));
    }
    Imf::StdOSStream stream;
    {
        Imf::OutputFile file(stream, header);
        file.setFrameBuffer(frame);
        file.writePixels(size.y);
    }
    return {std::from_range, stream.str()};
}

}  // namespace candela
