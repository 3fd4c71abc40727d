#include "engine/open_model.h"

#include <algorithm>

#include "core/parallel.h"
#include "core/profile.h"
#include "core/text.h"
#include "io/load_model.h"
#include "io/scene/scene_file.h"
#include "scene/appearance.h"

namespace candela {

namespace {

template <class Component>
Component first_visible(const Scene& scene, const Component& otherwise = {}) {
    for (const Entity entity : scene.entities_with<Component>()) {
        if (scene.visible(entity)) return *scene.find<Component>(entity);
    }
    return otherwise;
}

EnvironmentChoice choice_of(const Scene& scene, const EnvironmentLight& light) {
    using enum EnvironmentLight::Kind;
    using Choice = EnvironmentChoice::Kind;
    if (light.kind == even) return {Choice::uniform, light.radiance};
    if (light.kind != map) return {light.kind == sky ? Choice::sky : Choice::studio};
    const Asset* asset = scene.find_asset(light.map);
    return asset != nullptr && !asset->file.empty() ? EnvironmentChoice{.kind = Choice::file, .file = asset->file}
                                                    : EnvironmentChoice{};
}

// What is hidden above it is hidden beside it instead.
void show_only_way_to(Scene& scene, Entity entity) {
    for (const Entity member : scene.family(entity)) scene.remove<Hidden>(member);
    std::vector<Entity> above;
    for (Entity next = scene.parent_of(entity); next != entt::null && !scene.visible(next);
         next = scene.parent_of(next))
        above.push_back(next);
    for (const Entity ancestor : above | std::views::reverse) {
        scene.remove<Hidden>(ancestor);
        for (const Entity child : scene.children(ancestor)) {
            if (child != entity) scene.set(child, Hidden{});
        }
    }
}

// What the flags that were made for one model mean for a scene.
void apply_request(const ModelRequest& request, Subject& subject) {
    Scene& scene = subject.scene;
    const LoadOptions& options = request.options;
    if (!request.animation.empty() || !options.scene.empty() || options.up)
        fail_usage("{}: --animation, --scene and --up are for a model file; a scene has animators and transforms",
                   request.path.string());
    bool varied = request.variant.empty();
    for (const Entity entity : request.variant.empty() ? std::vector<Entity>() : scene.entities_with<ModelUse>()) {
        ModelUse use = *scene.find<ModelUse>(entity);
        const Asset* asset = scene.find_asset(use.asset);
        if (asset == nullptr || !asset->model || !std::ranges::contains(asset->model->variants, request.variant))
            continue;
        use.variant = request.variant;
        scene.set(entity, use);
        varied = true;
    }
    if (!varied) fail_usage("variant: no model in {} has the variant '{}'", request.path.string(), request.variant);
    for (const NodeRule& rule : options.node_rules) {
        bool matched = false;
        for (const Entity entity : scene.entities()) {
            if (!rule.matches(scene.find<Name>(entity)->text)) continue;
            matched = true;
            rule.shows ? show_only_way_to(scene, entity) : scene.set(entity, Hidden{});
        }
        if (!matched)
            subject.warnings.push_back(
                formatted("{}: no entity's name matches '{}'", request.path.string(), rule.pattern));
    }
}

}  // namespace

Digest digest_of(const ModelRequest& request, Settings settings) {
    Digest digest = Digest().add_all(std::string_view(CANDELA_VERSION));
    settings.threads.reset();
    settings.environment.file.clear();
    for (const BoundField& field : bind_settings(settings)) digest.add_all(field.get());
    const auto add = [&](const auto&... values) { (digest.add_all(to_text(values)), ...); };
    const auto& [path, options, time, variant, animation, given] = request;
    const auto& [roots, scene, up, line_width, texture_memory, rules] = options;
    add(time, variant, animation, scene, up, line_width, texture_memory);
    for (const NodeRule& rule : rules) add(rule.pattern, rule.shows);
    for (const std::string& key : given) add(key);
    return digest;
}

Digest content_of(std::span<const std::filesystem::path> files) {
    std::vector<std::string> contents(files.size());
    parallel_for(files.size(), [&](size_t i) { contents[i] = content_hash(files[i]); });
    Digest digest;
    for (const std::string& content : std::set(std::from_range, contents)) digest.add_all(content);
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
        const ModelInstance instance{
            model, request.time, request.variant,
            value_or_fail(guarded([&] { return find_animation(*model, request.animation); }, request.path.string()))};
        const Entity entity = scene.create(request.path.stem().string());
        scene.set(entity, instance);
        return entity;
    });
}

Result<Subject> open_subject(const ModelRequest& request, const Settings& settings) {
    return guarded([&] {
        Subject subject{.settings = settings};
        with_threads(settings.threads.value_or(0), [&] {
            if (is_scene_file(request.path)) {
                const Zone zone("load");
                static_cast<OpenedScene&>(subject) = value_or_fail(open_scene(request.path, request.options));
                apply_request(request, subject);
                subject.settings = settings_for(subject.scene, settings, request.given);
                return;
            }
            ModelRequest at_start = request;
            at_start.time = 0;
            subject.model = value_or_fail(open_model(subject.scene, at_start));
            static_cast<Provenance&>(subject) = *subject.scene.find<ModelInstance>(subject.model)->model;
        });
        subject.scene.time = request.time;
        return subject;
    });
}

Result<Subject> open_whole_subject(const ModelRequest& request, const Settings& settings) {
    Result<Subject> subject = open_subject(request, settings);
    if (subject && !subject->faults.empty()) return std::unexpected(Error{join(subject->faults, "; ")});
    return subject;
}

Settings settings_for(const Scene& scene, Settings settings, const std::set<std::string>& given) {
    Settings own = settings;
    const Project& project = scene.project;
    own.quality = project.quality;
    own.frame_cap = project.frame_cap;
    own.exposure = project.fixed_exposure;
    own.tonemap = project.tonemap;
    own.look = project.look;
    const auto light = first_visible<EnvironmentLight>(scene, {.kind = EnvironmentLight::Kind::map});
    own.environment = choice_of(scene, light);
    own.lighting = light.lighting;
    own.clouds = first_visible<Clouds>(scene);
    own.fog = first_visible<Fog>(scene);
    if (given.empty()) return own;
    const std::vector<BoundField> asked = bind_settings(settings);
    for (const auto& [field, wanted] : std::views::zip(bind_settings(own), asked)) {
        if (given.contains(field.key) && field.get() != wanted.get()) field.set(wanted.get());
    }
    return own;
}

}  // namespace candela
