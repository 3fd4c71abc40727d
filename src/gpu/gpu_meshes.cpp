#include "gpu/gpu_meshes.h"

#include "core/parallel.h"
#include "core/profile.h"
#include "render/clusters.h"

namespace candela::gpu {
namespace {

constexpr size_t shared_buffer_bytes = size_t{256} << 20;

struct Upload {
    GpuMesh* mesh;
    std::vector<Vertex> moved;
    Clusters clusters;

    [[nodiscard]] std::span<const Vertex> vertices() const { return moved.empty() ? mesh->source->vertices : moved; }
};

template <class Range>
size_t padded_bytes(const Range& values) {
    return divide_up<size_t>(std::span(values).size_bytes(), 32) * 32;
}

size_t bytes_of(const Upload& upload) {
    return padded_bytes(upload.vertices()) + padded_bytes(upload.mesh->source->extras) +
           padded_bytes(upload.clusters.triangles) + padded_bytes(upload.clusters.bounds);
}

// A mesh far from its own origin is moved to it, since a matrix of floats couldn't place it. Others stay as they
// are, so that vertices which two meshes share land on exactly the same spot.
void prepare(Upload& upload) {
    const Geometry& source = *upload.mesh->source;
    const vec3 centre = source.bounds.centre();
    if (glm::length(centre) > 4096 * source.bounds.radius()) {
        upload.mesh->origin = centre;
        upload.moved = source.vertices;
        for (Vertex& vertex : upload.moved) vertex.position -= centre;
    }
    upload.clusters = make_clusters(upload.vertices(), source.triangles);
}

void send(const Device& device, Staging& staging, std::span<const Upload> uploads, size_t bytes) {
    const auto buffer = std::make_shared<const Buffer>(device, bytes);
    size_t offset = 0;
    const auto place = [&]<class Record>(const Record*& address, const auto& values) {
        static_assert(sizeof(Record) == sizeof(values[0]));
        address = buffer->address<Record>(offset);
        staging.upload(values, *buffer, offset);
        offset += padded_bytes(values);
    };
    for (const Upload& upload : uploads) {
        GpuMesh& mesh = *upload.mesh;
        mesh.buffer = buffer;
        place(mesh.record.vertices, upload.vertices());
        place(mesh.record.extras, mesh.source->extras);
        place(mesh.record.triangles, upload.clusters.triangles);
        place(mesh.record.clusters, upload.clusters.bounds);
        mesh.record.triangle_count = static_cast<uint32_t>(upload.clusters.triangles.size());
        mesh.record.flags = mesh.source->extras.empty() ? 0 : instance_has_extras;
    }
}

}  // namespace

void GpuMeshes::update(const Device& device, Staging& staging, std::span<const PlacedGeometry> geometries) {
    const Zone zone("upload meshes");
    std::unordered_map<const Geometry*, GpuMesh> old = std::exchange(meshes_, {});
    std::vector<Upload> uploads;
    for (const PlacedGeometry& placed : geometries) {
        if (meshes_.contains(placed.geometry.get()) || meshes_.insert(old.extract(placed.geometry.get())).inserted)
            continue;
        uploads.push_back({&(meshes_[placed.geometry.get()] = {placed.geometry})});
    }
    old.clear();
    parallel_for(uploads.size(), [&](size_t i) { prepare(uploads[i]); });

    for (size_t first = 0, end = 0; first < uploads.size(); first = end) {
        size_t bytes = bytes_of(uploads[end++]);
        while (end < uploads.size() && bytes + bytes_of(uploads[end]) <= shared_buffer_bytes)
            bytes += bytes_of(uploads[end++]);
        send(device, staging, std::span(uploads).subspan(first, end - first), bytes);
    }
}

}  // namespace candela::gpu
