#include "io/gltf/meshopt.h"

#include <meshoptimizer.h>

#include "core/limits.h"

namespace candela::gltf {

// The library asserts on a stride that its mode or filter doesn't take, so each is checked first.
std::vector<unsigned char> decode_meshopt(const Json& extension, Bytes packed) {
    const size_t count = extension["count"].whole();
    const size_t stride = extension["byteStride"].whole();
    const std::string_view mode = extension["mode"].text();
    const std::string_view filter = extension["filter"].text("NONE");
    const auto require = [&](bool holds) {
        if (!holds)
            extension.refuse("mode '{}' and filter '{}' don't go with {} elements of {} bytes", mode, filter, count,
                             stride);
    };
    require(stride > 0 && stride <= 256);
    // No stream packs better than about 1,000 to 1.
    if (count * stride > limits::decompressed_bytes || count * stride / 4096 > packed.size()) {
        extension.refuse("{} bytes from {} is past the limit on decompressed size", count * stride, packed.size());
    }

    std::vector<unsigned char> bytes(count * stride);
    int status = 0;
    if (mode == "ATTRIBUTES") {
        require(stride % 4 == 0);
        status = meshopt_decodeVertexBuffer(bytes.data(), count, stride, packed.data(), packed.size());
    } else if (mode == "TRIANGLES") {
        require((stride == 2 || stride == 4) && filter == "NONE" && count % 3 == 0);
        status = meshopt_decodeIndexBuffer(bytes.data(), count, stride, packed.data(), packed.size());
    } else {
        require((stride == 2 || stride == 4) && filter == "NONE" && mode == "INDICES");
        status = meshopt_decodeIndexSequence(bytes.data(), count, stride, packed.data(), packed.size());
    }
    if (status != 0) extension.refuse("the compressed data is broken");

    if (filter == "OCTAHEDRAL" || filter == "COLOR") {
        require(stride == 4 || stride == 8);
        (filter == "COLOR" ? meshopt_decodeFilterColor : meshopt_decodeFilterOct)(bytes.data(), count, stride);
    } else if (filter == "QUATERNION") {
        require(stride == 8);
        meshopt_decodeFilterQuat(bytes.data(), count, stride);
    } else if (filter == "EXPONENTIAL") {
        meshopt_decodeFilterExp(bytes.data(), count, stride);
    } else {
        require(filter == "NONE");
    }
    return bytes;
}

}  // namespace candela::gltf
