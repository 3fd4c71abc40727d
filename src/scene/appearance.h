#pragma once

// The model that an entity shows, from whichever of its components says so.

#include "core/digest.h"
#include "scene/posed_model.h"
#include "scene/scene.h"

namespace candela {

struct Appearance {
    std::shared_ptr<const Model> model;  // Null where it shows nothing.
    std::string variant;
};

// Entities that look alike share one model, for as long as anything holds it.
class Appearances {
public:
    // An override that matches nothing is passed over, and named in `warnings` the first time.
    Appearance of(const Scene& scene, Entity entity, Warnings* warnings = nullptr);

private:
    template <class T>
    struct Kept {
        std::weak_ptr<const T> made;
        std::shared_ptr<const Model> source;  // Its address is in the key, so it must not be used again.
    };
    template <class T>
    using Shelf = std::map<std::pair<uint64_t, uint64_t>, Kept<T>>;

    template <class T, class Make>
    std::shared_ptr<const T> share(Shelf<T>& shelf, const Digest& key, const Make& make,
                                   std::shared_ptr<const Model> source = {});

    Shelf<Geometry> geometries_;
    Shelf<Model> models_;
    size_t next_sweep_ = 64;
};

// What its animations do at a time of the scene's.
Playback playback_of(const Scene& scene, Entity entity, const Model& model, double time);

// By name or number. Nothing is for those that go together. It fails with a list of them.
std::optional<size_t> find_animation(const Model& model, const std::string& name);

// Whether it stops walkers and ray casts.
bool is_solid(const Scene& scene, Entity entity);

// Until the last animation that plays has been through once.
float playing_duration(const Scene& scene);

}  // namespace candela
