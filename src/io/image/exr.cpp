#include "io/image/exr.h"

#include <OpenEXR/ImfChannelList.h>
#include <OpenEXR/ImfFrameBuffer.h>
#include <OpenEXR/ImfHeader.h>
#include <OpenEXR/ImfInputFile.h>
#include <OpenEXR/ImfOutputFile.h>
#include <OpenEXR/ImfStdIO.h>
#include <OpenEXR/ImfStringAttribute.h>

namespace candela {
namespace {

constexpr const char* note_name = "candela";

void add_slices(Imf::FrameBuffer& frame, const ChannelNames& names, const Image<vec4>& image,
                const Imath::Box2i& window) {
    for (int i = 0; i < std::ssize(names); ++i)
        frame.insert(names[i],
                     Imf::Slice::Make(Imf::FLOAT, &image[0, 0][i], window, sizeof(vec4), sizeof(vec4) * image.width()));
}

}  // namespace

struct ExrFile::State {
    Imf::StdISStream stream;
    std::unique_ptr<Imf::InputFile> file;
};

ExrFile::ExrFile(Bytes bytes) : state_(std::make_shared<State>()) {
    if (!as_text(bytes).starts_with("\x76\x2f\x31\x01")) fail("it is not an EXR file");
    state_->stream.str(std::string(as_text(bytes)));
    state_->file = std::make_unique<Imf::InputFile>(state_->stream);
    const Imath::Box2i window = state_->file->header().dataWindow();
    const auto side = [](int low, int high) { return static_cast<size_t>(std::int64_t{high} - low + 1); };
    check_image_size(side(window.min.x, window.max.x), side(window.min.y, window.max.y));
}

uvec2 ExrFile::size() const {
    const Imath::V2i span = state_->file->header().dataWindow().size();
    return {span.x + 1, span.y + 1};
}

std::string ExrFile::note() const {
    const auto* found = state_->file->header().findTypedAttribute<Imf::StringAttribute>(note_name);
    return found != nullptr ? found->value() : "";
}

bool ExrFile::has(const std::string& channel) const {
    return state_->file->header().channels().findChannel(channel) != nullptr;
}

Image<vec4> ExrFile::read(const ChannelNames& names, float fill) {
    const Imath::Box2i window = state_->file->header().dataWindow();
    Image<vec4> image(size(), vec4(fill));
    Imf::FrameBuffer frame;
    add_slices(frame, names, image, window);
    state_->file->setFrameBuffer(frame);
    state_->file->readPixels(window.min.y, window.max.y);
    return image;
}

Image<vec4> decode_exr(Bytes bytes) {
    ExrFile file(bytes);
    if (file.has("R")) return file.read({"R", "G", "B"}, 1);
    if (!file.has("Y") || file.has("RY")) fail("this EXR has neither R, G and B channels nor a lone Y");
    Image<vec4> image = file.read({"Y"});
    for (vec4& pixel : image.pixels()) pixel = vec4(vec3(pixel.x), 1);
    return image;
}

Encoded encode_exr(std::span<const ExrLayer> layers, const std::string& note) {
    const ivec2 size(layers[0].image->size());
    Imf::Header header(size.x, size.y);
    if (!note.empty()) header.insert(note_name, Imf::StringAttribute(note));
    Imf::FrameBuffer frame;
    for (const ExrLayer& layer : layers) {
        for (const std::string& name : layer.names) header.channels().insert(name, Imf::Channel(Imf::FLOAT));
        add_slices(frame, layer.names, *layer.image, header.dataWindow());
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
