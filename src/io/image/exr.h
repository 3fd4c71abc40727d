#pragma once

// EXR files with any channels. These fail with the cause.

#include <memory>
#include <string>

#include "io/image/codecs.h"

namespace candela {

// The names of an image's first components.
using ChannelNames = std::vector<std::string>;

struct ExrLayer {
    ChannelNames names;
    const Image<vec4>* image;
};

// The images have one size, and are kept as 32-bit floats. `note` goes in the header.
Encoded encode_exr(std::span<const ExrLayer> layers, const std::string& note = {});

class ExrFile {
public:
    explicit ExrFile(Bytes bytes);

    [[nodiscard]] uvec2 size() const;
    [[nodiscard]] std::string note() const;
    [[nodiscard]] bool has(const std::string& channel) const;

    // The other components are `fill`.
    Image<vec4> read(const ChannelNames& names, float fill = 0);

private:
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace candela
