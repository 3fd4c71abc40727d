#include "engine/open_model.h"

#include <algorithm>

#include "core/profile.h"
#include "core/text.h"
#include "io/load_model.h"

namespace candela {

Result<Entity> open_model(Scene& scene, const ModelRequest& request) {
    const Zone zone("load");
    return guarded([&] {
        const std::shared_ptr<const Model> model = value_or_fail(load_model(request.path, request.asset_roots));
        if (!request.variant.empty() && !std::ranges::contains(model->variants, request.variant)) {
            fail_usage("variant: {} has no variant '{}'; it has {}", request.path.string(), request.variant,
                       model->variants.empty() ? "none" : join(model->variants));
        }
        const Entity entity = scene.create(request.path.stem().string());
        scene.set(entity, ModelInstance{model, request.time, request.variant});
        return entity;
    });
}

}  // namespace candela
