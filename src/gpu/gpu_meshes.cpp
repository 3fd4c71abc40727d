#include "gpu/gpu_meshes.h"

#include "core/parallel.h"
#include "core/profile.h"
#include "render/raster/instances.h"
#include "render/tally.h"

namespace candela::gpu {
namespace {

constexpr size_t shared_buffer_bytes = size_t{256} << 20;

struct Upload {
    GpuMesh* mesh;
    RasterMesh ready;

    // Calls place(address, values) for each array that the GPU needs.
    template <class Place>
    void for_each_array(const Place& place) const {
        place(mesh->record.vertices, ready.vertices());
        place(mesh->record.extras, mesh->source->extras);
        place(mesh->record.triangles, ready.clusters.triangles);
        place(mesh->record.clusters, ready.clusters.bounds);
        if (has(mesh->forms, form_source)) place(mesh->record.source_triangles, mesh->source->triangles);
        if (!mesh->deforms) return;
        place(mesh->influences, mesh->source->influences);
        mesh->morph_targets.clear();
        for (const MorphTarget& target : mesh->source->morph_targets)
            mesh->morph_targets.push_back(morph_record(target, place));
    }
};

size_t bytes_of(const Upload& upload) {
    size_t bytes = 0;
    upload.for_each_array(
        [&](auto& /*address*/, const auto& values) { bytes += padded(std::span(values).size_bytes()); });
    return bytes;
}

void prepare(Upload& upload) {
    using enum Clustering;
    GpuMesh& mesh = *upload.mesh;
    upload.ready = {*mesh.source,
                    has(mesh.forms, form_levels)     ? levels
                    : has(mesh.forms, form_clusters) ? plain
                                                     : Clustering::none,
                    mesh.deforms};
    mesh.origin = upload.ready.origin;
    mesh.record = upload.ready.record();
}

void send(const Device& device, Staging& staging, std::span<const Upload> uploads, size_t bytes) {
    const auto buffer = std::make_shared<const Buffer>(device, bytes);
    size_t offset = 0;
    for (const Upload& upload : uploads) {
        upload.mesh->buffer = buffer;
        upload.for_each_array([&]<class Record>(const Record*& address, const auto& values) {
            static_assert(sizeof(Record) == sizeof(values[0]));
            address = buffer->address<Record>(offset);
            staging.upload(values, *buffer, offset);
            offset += padded(std::span(values).size_bytes());
        });
    }
}

}  // namespace

void GpuMeshes::update(const Device& device, Staging& staging, std::span<const PlacedGeometry> geometries,
                       uint32_t forms, const Monitor& monitor) {
    const Zone zone("upload meshes");
    std::map<Key, GpuMesh> old = std::exchange(meshes_, {});
    std::vector<Upload> uploads;
    size_t triangles = 0;
    for (const PlacedGeometry& placed : geometries) {
        const Key key = key_of(placed);
        if (meshes_.contains(key)) continue;
        meshes_.insert(old.extract(key));
        GpuMesh& mesh = meshes_[key];
        const uint32_t needed = placed.deformation ? forms & ~form_levels : forms;
        if (mesh.buffer && (mesh.forms & needed) == needed) continue;
        mesh = {.source = placed.geometry, .deforms = placed.deformation != nullptr, .forms = needed};
        uploads.push_back({&mesh});
        triangles += placed.geometry->triangles.size();
    }
    old.clear();
    Tally tally(monitor, "meshes", triangles);
    parallel_for(uploads.size(), [&](size_t i) {
        prepare(uploads[i]);
        tally.add(uploads[i].mesh->source->triangles.size());
    });

    for (size_t first = 0, end = 0; first < uploads.size(); first = end) {
        size_t bytes = bytes_of(uploads[end++]);
        while (end < uploads.size() && bytes + bytes_of(uploads[end]) <= shared_buffer_bytes)
            bytes += bytes_of(uploads[end++]);
        send(device, staging, std::span(uploads).subspan(first, end - first), bytes);
    }
}

}  // namespace candela::gpu
