#pragma once

#include <deque>
#include <mutex>
#include <vector>

#include "io/asset_finder.h"
#include "io/file.h"
#include "io/json.h"

namespace candela::gltf {

// A glTF file's JSON, and the bytes behind it. Buffers and views are read when first asked for, from any thread.
class Document {
public:
    Document(Bytes file, const AssetFinder& finder);

    [[nodiscard]] const Json& root() const { return json_.root(); }
    [[nodiscard]] const AssetFinder& finder() const { return finder_; }

    struct View {
        Bytes bytes;
        size_t stride;  // 0 where elements are packed.
    };

    // `index` is the JSON value that refers to the view or the accessor.
    [[nodiscard]] View view(const Json& index) const;
    [[nodiscard]] const Json& accessor(const Json& index) const;

    // Of an accessor's elements. It fails past the limit, or where its view can't hold so many.
    [[nodiscard]] size_t count_of(const Json& index) const;

private:
    struct Chunks {
        std::string_view json;
        Bytes binary;
    };

    struct Lazy {
        std::mutex mutex;
        std::optional<Bytes> bytes;
        std::optional<MappedFile> file;
        std::vector<unsigned char> decoded;
    };

    static Chunks split(Bytes file);
    [[nodiscard]] Bytes buffer(const Json& index) const;
    [[nodiscard]] Bytes part_of_buffer(const Json& view) const;

    const AssetFinder& finder_;
    Chunks chunks_;
    JsonDocument json_;
    std::vector<Json> buffers_;
    std::vector<Json> views_;
    std::vector<Json> accessors_;
    mutable std::deque<Lazy> loaded_buffers_;
    mutable std::deque<Lazy> decoded_views_;
};

// The content of a `data:` URI.
std::vector<unsigned char> decode_data_uri(const Json& uri);

}  // namespace candela::gltf
