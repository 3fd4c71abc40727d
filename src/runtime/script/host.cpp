#include "runtime/script/host.h"

#include "core/text.h"
#include "scene/animation.h"
#include "scene/entity_record.h"

namespace candela {
namespace {

// Of texts in a frame, of messages, and of shared values.
constexpr size_t most_held = 100'000;
constexpr size_t longest_held = 4096;

class Call {
public:
    Call(PlayState& playing, const Values& values) : state(playing), scene(playing.scene), values_(values) {}

    [[nodiscard]] size_t size() const { return values_.size(); }
    [[nodiscard]] Value operator[](size_t i) const { return i < size() ? values_[i] : Value(); }
    [[nodiscard]] bool has(size_t i) const { return (*this)[i] != Value(); }

    template <class T>
    [[nodiscard]] T as(size_t i, Range range = {-1e15, 1e15}) const {
        return ValueForm<T>::from((*this)[i], range);
    }
    [[nodiscard]] std::string text(size_t i) const { return as<std::string>(i); }
    [[nodiscard]] Entity any_entity(size_t i) const { return Entity{as<uint32_t>(i, {0, UINT32_MAX})}; }

    [[nodiscard]] Entity entity(size_t i = 0) const {
        if (!scene.contains(any_entity(i))) fail("that entity has been removed");
        return any_entity(i);
    }

    [[nodiscard]] Entity entity_or_none(size_t i) const { return has(i) ? entity(i) : entt::null; }

    // Of the entity before it.
    [[nodiscard]] const ComponentKind& component() const {
        const ComponentKind& kind = component_kind(text(1));
        if (!kind.is_on(scene, entity())) fail("the entity has no {}", kind.name);
        return kind;
    }

    // The host keeps a copy of these values, among `count` others.
    void check_room(size_t count) const {
        if (count >= most_held) fail("the limit is {} of these", most_held);
        for (const Value& value : values_) {
            if (value_text(value).size() > longest_held) fail("the limit is {} bytes for each value", longest_held);
        }
    }

    PlayState& state;
    Scene& scene;

private:
    const Values& values_;
};

template <class T>
Value plain(const T& value) {
    return ValueForm<T>::to(value);
}

Numbers list_of(std::span<const Entity> entities) {
    return {std::from_range, entities | std::views::transform(entt::to_integral<Entity>)};
}

class Host {
public:
    explicit Host(PlayState& state) : state_(state) {}

    // It gives nothing, a Value or Values.
    template <class Function>
    void add(const char* name, Function function) {
        functions[name] = [&state = state_, function](const Values& values) -> Values {
            const Call call(state, values);
            if constexpr (std::is_void_v<decltype(function(call))>) {
                function(call);
                return {};
            } else if constexpr (std::is_same_v<decltype(function(call)), Values>) {
                return function(call);
            } else {
                return {Value(function(call))};
            }
        };
    }

    HostFunctions functions;

private:
    PlayState& state_;
};

void look_at(const Call& call) {
    const Entity entity = call.entity();
    Transform transform = *call.scene.find<Transform>(entity);
    const dmat4 parent_from_world = glm::inverse(call.scene.world_from(call.scene.parent_of(entity)));
    const dvec3 back = unit_or_zero(transform.translation - transform_point(parent_from_world, call.as<dvec3>(1)));
    if (back == dvec3(0)) return;
    dvec3 right = unit_or_zero(glm::cross(dvec3(parent_from_world[1]), back));
    if (right == dvec3(0))
        right = glm::normalize(glm::cross(std::abs(back.z) < 0.9 ? dvec3(0, 0, 1) : dvec3(1, 0, 0), back));
    transform.rotation = glm::quat_cast(dmat3(right, glm::cross(back, right), back));
    call.scene.set(entity, transform);
}

double play_animation(const Call& call) {
    Scene& scene = call.scene;
    const Entity entity = call.entity();
    const auto* use = scene.find<ModelUse>(entity);
    const Asset* asset = use != nullptr ? scene.find_asset(use->asset) : nullptr;
    if (asset == nullptr || !asset->model) fail("the entity has no model");
    const float length = playing_duration(*asset->model, find_animation(*asset->model, call.text(1)));
    const Animator old = scene.has<Animator>(entity) ? *scene.find<Animator>(entity) : Animator{.animation = "none"};
    const auto speed = call.as<float>(3, {-1000, 1000});
    scene.set(entity, Animator{.animation = call.text(1),
                               .start = scene.time,
                               .offset = speed < 0 ? length : 0,
                               .speed = speed,
                               .loop = call.as<bool>(4),
                               .fade = call.as<float>(2, {0, 1e9}),
                               .from = old.animation,
                               .from_offset = static_cast<float>(old.offset + (scene.time - old.start) * old.speed),
                               .from_speed = old.speed,
                               .from_loop = old.loop});
    return length;
}

Value spawn(const Call& call) {
    Scene& scene = call.scene;
    const auto position = call.as<std::optional<dvec3>>(1);
    const Entity made =
        call.has(0) ? copy_family(scene, call.entity(), scene, scene.parent_of(call.entity()))[0] : scene.create("");
    scene.remove<Hidden>(made);
    scene.set(made, Moves{});
    if (position) scene.place(made, *position);
    return value_of(made);
}

Values cast_ray(const Call& call) {
    PlayState& state = call.state;
    const auto origin = call.as<dvec3>(0);
    const dvec3 direction = unit_or_zero(call.as<dvec3>(1));
    if (direction == dvec3(0)) fail("a ray needs a direction");
    const Entity ignored = call.entity_or_none(3);
    const auto hit = state.queries.cast(origin, direction, call.as<double>(2, {0, HUGE_VAL}), [&](uint32_t object) {
        return state.solid_entity(object, ignored) != entt::null;
    });
    if (!hit) return {Value()};
    return {value_of(state.follower.entity_of(hit->object)), plain(origin + direction * hit->distance),
            plain(hit->normal), hit->distance};
}

// An asset must be one that was opened with the scene.
Value checked_field(const Call& call, const ComponentKind& kind, const std::string& field, const Value& value) {
    if (kind.fields.empty() || !find_field(kind.fields, field).is_asset || value == Value("")) return value;
    for (const auto& [id, asset] : call.scene.assets()) {
        if ((value == Value(id) || value == Value(asset.path)) && !asset.file.empty() && asset.is_used) return id;
    }
    fail("no entity of the scene's file uses the asset {}", value_text(value));
}

void add_entities(Host& host) {
    host.add("exists", [](const Call& call) { return call.scene.contains(call.any_entity(0)); });
    host.add("name", [](const Call& call) { return call.scene.find<Name>(call.entity())->text; });
    host.add("set_name", [](const Call& call) {
        call.check_room(0);
        call.scene.set(call.entity(), Name{call.text(1)});
    });
    host.add("hidden", [](const Call& call) { return call.scene.has<Hidden>(call.entity()); });
    host.add("set_hidden", [](const Call& call) { call.scene.mark<Hidden>(call.entity(), call.as<bool>(1)); });
    host.add("parent", [](const Call& call) { return value_of(call.scene.parent_of(call.entity())); });
    host.add("set_parent",
             [](const Call& call) { value_or_fail(call.scene.reparent(call.entity(), call.entity_or_none(1))); });
    host.add("children", [](const Call& call) { return list_of(call.scene.children(call.entity())); });
    host.add("position", [](const Call& call) { return plain(dvec3(call.scene.world_from(call.entity())[3])); });
    host.add("set_position", [](const Call& call) { call.scene.place(call.entity(), call.as<dvec3>(1)); });
    host.add("forward",
             [](const Call& call) { return plain(unit_or_zero(-dvec3(call.scene.world_from(call.entity())[2]))); });
    host.add("look_at", look_at);
    host.add("play", play_animation);
    host.add("use_camera", [](const Call& call) {
        if (!call.scene.has<Camera>(call.entity())) fail("the entity has no camera");
        call.scene.project.camera = call.scene.identity(call.entity()).id;
        call.state.settings.camera = {};
    });
    host.add("remove", [](const Call& call) { call.scene.destroy(call.entity()); });
    host.add("spawn", spawn);
    host.add("find_all", [](const Call& call) {
        std::vector<Entity> found = call.scene.entities();
        std::erase_if(found, [&, name = call.text(0)](Entity entity) { return !call.scene.is_called(entity, name); });
        return list_of(found);
    });
    host.add("cast", cast_ray);
    host.add("time", [](const Call& call) { return call.scene.time; });
}

void add_components(Host& host) {
    host.add("has", [](const Call& call) { return component_kind(call.text(1)).is_on(call.scene, call.entity()); });
    host.add("field", [](const Call& call) { return call.component().get(call.scene, call.entity(), call.text(2)); });
    host.add("set_field", [](const Call& call) {
        const ComponentKind& kind = call.component();
        if (kind.fields.empty()) call.check_room(call.scene.find<Overrides>(call.entity())->values.size());
        kind.set(call.scene, call.entity(), call.text(2), checked_field(call, kind, call.text(2), call[3]));
    });
    host.add("set_component", [](const Call& call) {
        call.check_room(0);
        const ComponentKind& kind = component_kind(call.text(1));
        Fields fields;
        for (size_t i = 2; i < call.size(); i += 2)
            fields[call.text(i)] = checked_field(call, kind, call.text(i), call[i + 1]);
        kind.write(call.scene, call.entity(), fields);
    });
    host.add("remove_component",
             [](const Call& call) { component_kind(call.text(1)).write(call.scene, call.entity(), std::nullopt); });
}

void add_input(Host& host) {
    const auto change = [](const Call& call) {
        const std::string button = lower_case(call.text(0));
        return std::pair(call.state.was_down.contains(button), call.state.input.down.contains(button));
    };
    host.add("down", [=](const Call& call) { return change(call).second; });
    host.add("pressed", [=](const Call& call) { return change(call) == std::pair(false, true); });
    host.add("released", [=](const Call& call) { return change(call) == std::pair(true, false); });
    host.add("mouse", [](const Call& call) { return plain(call.state.input.mouse); });
    host.add("pointer", [](const Call& call) { return plain(call.state.input.pointer); });
    host.add("wheel", [](const Call& call) { return call.state.input.wheel; });
    host.add("axis", [](const Call& call) { return call.state.input.axis(call.as<PadAxis>(0)); });
}

bool is_quality(const Call& call) {
    const std::string key = call.text(0);
    if (key != "quality" && key != "frame_cap") fail("game has no '{}'; game.set() and game.get() share values", key);
    return key == "quality";
}

void add_game(Host& host) {
    host.add("text", [](const Call& call) {
        call.check_room(call.state.texts.size());
        call.state.texts.emplace_back(call.text(0), call.as<vec2>(1, {-10, 10}), call.as<float>(2, {0.001, 1}),
                                      call.as<vec4>(3, {0, 1}));
    });
    host.add("send", [](const Call& call) {
        call.check_room(call.state.messages.size());
        call.state.messages.emplace_back(call.entity(), call.text(1), call[2]);
    });
    host.add("set", [](const Call& call) {
        Fields& shared = call.state.shared;
        shared.erase(call.text(0));
        call.check_room(shared.size());
        if (call.has(1)) shared.emplace(call.text(0), call[1]);
    });
    host.add("get", [](const Call& call) {
        const auto found = call.state.shared.find(call.text(0));
        return found != call.state.shared.end() ? found->second : Value();
    });
    host.add("setting", [](const Call& call) {
        return is_quality(call) ? plain(call.state.settings.quality) : plain(call.state.settings.frame_cap);
    });
    host.add("set_setting", [](const Call& call) {
        if (is_quality(call)) {
            call.state.settings.quality = call.as<Quality>(1);
        } else {
            call.state.settings.frame_cap = call.as<uint32_t>(1, {0, 1000});
        }
    });
    host.add("quit",
             [](const Call& call) { call.state.exit_status = call.as<std::optional<int>>(0, {0, 125}).value_or(0); });
    host.add("print", [](const Call& call) { call.state.say(call.text(0)); });
}

}  // namespace

HostFunctions host_functions(PlayState& state) {
    Host host(state);
    add_entities(host);
    add_components(host);
    add_input(host);
    add_game(host);
    return std::move(host.functions);
}

}  // namespace candela
