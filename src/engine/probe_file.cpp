#include "engine/probe_file.h"

#include <bit>

#include "core/error.h"
#include "io/file.h"
#include "shading/scalar.h"

namespace candela {
namespace {

constexpr std::string_view signature = "Candela probes\r\n";
constexpr uint32_t version = 1;
constexpr size_t light_texels = size_t{shading::probe_light_side} * shading::probe_light_side;
constexpr size_t distance_texels = size_t{shading::probe_distance_side} * shading::probe_distance_side;

struct Header {
    uint32_t version;
    uvec3 counts;
    Digest content;
    dvec3 origin;
    double spacing;
    float brightness;
    uint32_t zero;
};
static_assert(sizeof(Header) == 72 && std::endian::native == std::endian::little);

template <class T>
std::string_view bytes_of(std::span<T> values) {
    return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

template <class T>
void take(std::string_view& bytes, std::span<T> values) {
    bytes.copy(reinterpret_cast<char*>(values.data()), values.size_bytes());
    bytes.remove_prefix(values.size_bytes());
}

}  // namespace

std::string encode_probes(const ProbeGrid& grid, const Digest& content) {
    const Header header{version, grid.counts, content, grid.origin, grid.spacing, grid.brightness, 0};
    std::string bytes(signature);
    bytes.append(bytes_of(std::span(&header, 1))).append(bytes_of(std::span(grid.light)));
    bytes.append(bytes_of(std::span(grid.distances)));
    const Digest checksum = Digest().add_all(bytes);
    return bytes.append(bytes_of(std::span(&checksum, 1)));
}

std::optional<ProbeGrid> decode_probes(std::string_view bytes, const Digest& content) {
    if (!signature.starts_with(bytes.substr(0, signature.size()))) {
        refuse_placeholder(as_bytes(bytes));
        fail("this is not a file of probes, so it is left as it is");
    }
    Header header{};
    if (bytes.size() < signature.size() + sizeof(Header) + sizeof(Digest)) return std::nullopt;
    const Digest checksum = Digest().add_all(bytes.substr(0, bytes.size() - sizeof(Digest)));
    const bool whole = bytes.ends_with(bytes_of(std::span(&checksum, 1)));
    bytes.remove_prefix(signature.size());
    take(bytes, std::span(&header, 1));
    if (header.version > version)
        fail("these probes are in format {}, from a later Candela; this one reads format {}", header.version, version);

    ProbeGrid grid{
        .origin = header.origin, .spacing = header.spacing, .counts = header.counts, .brightness = header.brightness};
    const bool sound = glm::clamp(grid.counts, 2u, 1u << 18) == grid.counts && grid.spacing > 0 &&
                       is_finite(dvec4(grid.origin, grid.spacing));
    constexpr size_t probe_bytes = light_texels * sizeof(uvec4) + distance_texels * sizeof(uint32_t);
    const size_t payload = bytes.size() - sizeof(Digest);
    if (!whole || !sound || header.content != content || payload % probe_bytes != 0 ||
        payload / probe_bytes != grid.count())
        return std::nullopt;
    grid.light.resize(grid.count() * light_texels);
    grid.distances.resize(grid.count() * distance_texels);
    take(bytes, std::span(grid.light));
    take(bytes, std::span(grid.distances));
    return grid;
}

}  // namespace candela
