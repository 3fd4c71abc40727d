#include "engine/open_model.h"

#include <algorithm>

#include "core/profile.h"
#include "core/text.h"
#include "io/load_model.h"

namespace candela {

namespace {

std::optional<size_t> find_animation(const Model& model, const ModelRequest& request) {
    if (request.animation.empty()) return std::nullopt;
    const std::vector<std::string> names(std::from_range, model.animations | std::views::transform(&Animation::name));
    if (request.animation == "none" && !std::ranges::contains(names, "none")) return names.size();
    return value_or_fail(
        guarded([&] { return find_named(request.animation, names, "animation"); }, request.path.string()));
}

}  // namespace

Digest digest_of(const ModelRequest& request, Settings settings) {
    Digest digest = Digest().add_all(std::string_view(CANDELA_VERSION));
    settings.threads.reset();
    settings.environment.file.clear();
    for (const BoundField& field : bind_settings(settings)) digest.add_all(field.get());
    const auto add = [&](const auto&... values) { (digest.add_all(to_text(values)), ...); };
    const auto& [path, options, time, variant, animation] = request;
    const auto& [roots, scene, up, line_width, texture_memory, rules] = options;
    add(time, variant, animation, scene, up, line_width, texture_memory);
    for (const NodeRule& rule : rules) add(rule.pattern, rule.shows);
    return digest;
}

Result<Entity> open_model(Scene& scene, const ModelRequest& request) {
    const Zone zone("load");
    return guarded([&] {
        const std::shared_ptr<const Model> model = value_or_fail(load_model(request.path, request.options));
        if (!request.variant.empty() && !std::ranges::contains(model->variants, request.variant)) {
            fail_usage("variant: {} has no variant '{}'; it has {}", request.path.string(), request.variant,
                       model->variants.empty() ? "none" : join(model->variants));
        }
        const ModelInstance instance{model, request.time, request.variant, find_animation(*model, request)};
        const Entity entity = scene.create(request.path.stem().string());
        scene.set(entity, instance);
        return entity;
    });
}

}  // namespace candela
