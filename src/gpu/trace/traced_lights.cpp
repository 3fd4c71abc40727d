#include "gpu/trace/traced_lights.h"

#include "render/light_tree.h"

namespace candela::gpu {

void TracedLights::Glowing::add(const Shapes& shapes, const RenderScene& scene, size_t first_instance) {
    for (size_t i = 0; i < shapes.geometries.size(); ++i) {
        if (!has(scene.materials()[shapes.geometries[i].material].flags, material_emissive) ||
            scene.snapshot().is_gone(first_instance + i))
            continue;
        geometries.push_back(shapes.geometries[i]);
        instances.push_back(first_instance + i);
    }
}

void TracedLights::send_tree(const RenderScene& scene, const Glowing& glowing, const GpuInstances& instances,
                             Staging& staging) {
    const LightTree tree(scene, glowing.geometries);
    const size_t still = instances.still().size();
    std::vector<uint32_t> first_trails(still + instances.moving().size(), none);
    tables_.emitter_margin = 0;
    for (size_t i = 0; i < glowing.instances.size(); ++i) {
        const size_t index = glowing.instances[i];
        first_trails[index] = tree.first_trail[i];
        const InstanceRecord& instance = index < still ? instances.still()[index] : instances.moving()[index - still];
        const Bounds& bounds = glowing.geometries[i].geometry->bounds;
        const vec3 centre =
            transform_point(scene.space().render_from(glowing.geometries[i].world_from_object), bounds.centre());
        const float reach = glm::distance(centre, instance.render_from_mesh[3]) + instance.stretch * bounds.radius();
        tables_.emitter_margin =
            std::max(tables_.emitter_margin, placement_margin(instance.render_from_mesh[3], reach));
    }
    tables_.light_node_count = static_cast<uint32_t>(tree.nodes.size());
    staging.send(tables_.light_nodes, nodes_, tree.nodes);
    staging.send(tables_.emitters, emitters_, tree.emitters);
    staging.send(wave_.first_trails, first_trails_, first_trails);
    staging.send(wave_.trails, trails_, tree.trails);
}

void TracedLights::update(const RenderScene& scene, const GpuInstances& instances, Staging& staging,
                          FrameRecord& frame) {
    const Snapshot& snapshot = scene.snapshot();
    const Digest still = Digest().add(scene.revisions().still_geometry, scene.revisions().materials);
    if (std::exchange(still_content_, still) != still) {
        still_ = {};
        still_.add(*snapshot.still, scene, 0);
    }
    Glowing moving;
    moving.add(*snapshot.moving, scene, snapshot.still->geometries.size());
    const Digest content =
        Digest(still).add(instances.moving().size()).add_all(moving.instances).add_all(scene.lamps());
    if (content != content_ || moving.geometries != moving_) {
        content_ = {};
        Glowing all = still_;
        all.geometries.append_range(moving.geometries);
        all.instances.append_range(moving.instances);
        staging.finishing([&] { send_tree(scene, all, instances, staging); });
        content_ = content;
        moving_ = std::move(moving.geometries);
    }
    if (ground_.update(scene, frame.job))
        staging.finishing([&] { staging.send(frame.job.ground_lights, ground_lights_, ground_.directions()); });

    frame.job.ground_lights = ground_lights_.address<vec3>();
    frame.job.tables.light_nodes = tables_.light_nodes;
    frame.job.tables.light_node_count = tables_.light_node_count;
    frame.job.tables.emitters = tables_.emitters;
    frame.job.tables.emitter_margin = tables_.emitter_margin;
    frame.wave.first_trails = wave_.first_trails;
    frame.wave.trails = wave_.trails;
}

}  // namespace candela::gpu
