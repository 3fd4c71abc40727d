#include "io/gltf/document.h"

#include <algorithm>
#include <cstring>

#include "core/limits.h"
#include "core/text.h"
#include "io/gltf/meshopt.h"

namespace candela::gltf {

std::vector<unsigned char> decode_data_uri(const Json& uri) {
    constexpr std::string_view marker = ";base64,";
    const size_t start = uri.text().find(marker);
    if (start == std::string_view::npos) uri.refuse("a data URI must be base64");
    constexpr auto digits = [] {
        constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::array<uint8_t, 256> table{};
        table.fill(255);
        for (size_t i = 0; i < alphabet.size(); ++i) table[static_cast<uint8_t>(alphabet[i])] = static_cast<uint8_t>(i);
        return table;
    }();

    std::vector<unsigned char> bytes;
    bytes.reserve(uri.text().size() / 4 * 3);
    uint32_t bits = 0;
    int count = 0;
    for (const char c : uri.text().substr(start + marker.size())) {
        const uint8_t digit = digits[static_cast<uint8_t>(c)];
        if (digit == 255) {
            if (!std::string_view("= \r\n").contains(c)) uri.refuse("broken base64");
            continue;
        }
        bits = bits << 6 | digit;
        count += 6;
        if (count >= 8) bytes.push_back(static_cast<unsigned char>(bits >> (count -= 8)));
    }
    return bytes;
}

Document::Chunks Document::split(Bytes file) {
    if (!as_text(file).starts_with("glTF")) {
        const std::string_view whole = without_byte_order_mark(as_text(file));
        const std::string_view text = trim(whole);
        if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) fail("the text is UTF-16; save it as UTF-8");
        if (!text.starts_with('{')) fail("this is not a glTF file: it begins with neither 'glTF' nor UTF-8 JSON");
        return {whole, {}};
    }
    const auto word = [&](size_t offset) {
        if (offset + 4 > file.size()) fail("the file is truncated: it ends within a header");
        uint32_t value = 0;
        std::memcpy(&value, &file[offset], 4);
        return size_t{value};
    };
    if (word(4) != 2) fail("this is GLB version {}, and only version 2 is read; export it again as glTF 2.0", word(4));
    const size_t length = word(8);
    if (length > file.size()) fail("the file is truncated: it has {} of its {} bytes", file.size(), length);

    Chunks chunks;
    for (size_t offset = 12; offset + 8 <= length; offset += 8 + word(offset)) {
        if (offset + 8 + word(offset) > file.size()) fail("the file is truncated: it ends within a chunk");
        const Bytes content = file.subspan(offset + 8, word(offset));
        const std::string_view kind = as_text(file.subspan(offset + 4, 4));
        if (kind == "JSON" && chunks.json.empty()) chunks.json = without_byte_order_mark(as_text(content));
        if (kind.starts_with("BIN") && chunks.binary.empty()) chunks.binary = content;
    }
    while (chunks.json.ends_with('\0')) chunks.json.remove_suffix(1);
    if (chunks.json.empty()) fail("this GLB has no JSON chunk");
    return chunks;
}

Document::Document(Bytes file, const AssetFinder& finder) : finder_(finder), chunks_(split(file)), json_(chunks_.json) {
    const Json version = root()["asset"]["version"];
    if (!version) fail("this JSON is not a glTF file: it has no asset.version");
    if (!version.text().starts_with('2')) {
        version.refuse("this is glTF {}, and only version 2 is read; export it again as glTF 2.0", version.text());
    }
    buffers_ = root()["buffers"].items();
    views_ = root()["bufferViews"].items();
    accessors_ = root()["accessors"].items();
    loaded_buffers_.resize(buffers_.size());
    decoded_views_.resize(views_.size());
}

Bytes Document::buffer(const Json& index) const {
    const size_t number = index.index(buffers_.size(), "buffers");
    Lazy& lazy = loaded_buffers_[number];
    const std::scoped_lock lock(lazy.mutex);
    if (lazy.bytes) return *lazy.bytes;

    const Json uri = buffers_[number]["uri"];
    if (!uri) {
        if (number != 0 || chunks_.binary.empty())
            buffers_[number].refuse("it has no uri, and is not a GLB's own buffer");
        return lazy.bytes.emplace(chunks_.binary);
    }
    if (uri.text().starts_with("data:")) return lazy.bytes.emplace(lazy.decoded = decode_data_uri(uri));
    const std::filesystem::path path =
        value_or_fail(guarded([&] { return value_or_fail(finder_.find(uri.text())); }, uri.path()));
    const auto open = [&] {
        const Bytes bytes = lazy.file.emplace(path).bytes();
        if (bytes.size() < buffers_[number]["byteLength"].whole(0)) refuse_placeholder(bytes);
        return bytes;
    };
    return lazy.bytes.emplace(value_or_fail(guarded(open, path.string())));
}

Bytes Document::part_of_buffer(const Json& view) const {
    const Bytes bytes = buffer(view["buffer"]);
    const size_t offset = view["byteOffset"].whole(0);
    const size_t length = view["byteLength"].whole();
    if (offset + length > bytes.size()) {
        view.refuse("it ends at byte {}, but its buffer has only {}; is the buffer truncated?", offset + length,
                    bytes.size());
    }
    return bytes.subspan(offset, length);
}

Document::View Document::view(const Json& index) const {
    const size_t number = index.index(views_.size(), "buffer views");
    const Json& json = views_[number];
    const size_t stride = json["byteStride"].whole(0);
    if (stride > 252) json["byteStride"].refuse("the most is 252");
    Json packed = json.extension("EXT_meshopt_compression");
    if (!packed) packed = json.extension("KHR_meshopt_compression");
    if (!packed) return {part_of_buffer(json), stride};

    Lazy& lazy = decoded_views_[number];
    const std::scoped_lock lock(lazy.mutex);
    if (!lazy.bytes) lazy.bytes = lazy.decoded = decode_meshopt(packed, part_of_buffer(packed));
    return {*lazy.bytes, stride};
}

const Json& Document::accessor(const Json& index) const {
    return accessors_[index.index(accessors_.size(), "accessors")];
}

size_t Document::count_of(const Json& index) const {
    const Json& json = accessor(index);
    const size_t count = json["count"].whole();
    if (count > limits::accessor_elements)
        json.refuse("the accessor has {} elements, and the limit is {}", count, limits::accessor_elements);
    const Json view = json["bufferView"];
    const size_t bytes = view ? views_[view.index(views_.size(), "buffer views")]["byteLength"].whole() : count;
    if (count > bytes) json.refuse("the accessor's {} elements don't fit in its buffer view of {} bytes", count, bytes);
    return count;
}

}  // namespace candela::gltf
