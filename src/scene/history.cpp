#include "scene/history.h"

namespace candela {

void History::check(Entity entity) const {
    if (!scene_.contains(entity)) fail_usage("that entity is no longer in the scene");
}

void History::note_new(Entity entity) {
    pending_.emplace_back(Change<EntityRecord>{scene_.identity(entity).id, {std::nullopt, record_of(scene_, entity)}});
}

Result<> History::edit(const std::string& label, Entity entity, const std::function<void()>& work) {
    return group(label, [&] {
        check(entity);
        const EntityRecord before = record_of(scene_, entity);
        work();
        if (EntityRecord after = record_of(scene_, entity); after != before)
            pending_.emplace_back(Change<EntityRecord>{before.id, {before, std::move(after)}});
    });
}

Result<Entity> History::create(const std::string& name, Entity parent) {
    Entity made = entt::null;
    return group("Add " + name,
                 [&] {
                     if (parent != entt::null) check(parent);
                     note_new(made = scene_.create(name, {}, parent));
                 })
        .transform([&] { return made; });
}

Result<Entity> History::duplicate(Entity entity) {
    return guarded([&] { check(entity); }).and_then([&] { return add_copy(scene_, entity, scene_.parent_of(entity)); });
}

Result<Entity> History::add_copy(const Scene& from, Entity entity, Entity parent) {
    std::vector<Entity> copies;
    return group("Duplicate",
                 [&] {
                     copies = copy_family(from, entity, scene_, parent);
                     for (const Entity copy : copies) note_new(copy);
                 })
        .transform([&] { return copies[0]; });
}

Result<> History::destroy(Entity entity) {
    return group("Delete", [&] {
        check(entity);
        // Undoing goes backward, and so brings parents back first.
        for (const Entity member : scene_.family(entity) | std::views::reverse)
            pending_.emplace_back(
                Change<EntityRecord>{scene_.identity(member).id, {record_of(scene_, member), std::nullopt}});
        scene_.destroy(entity);
    });
}

Result<> History::reparent(Entity entity, Entity parent) {
    return edit("Reparent", entity, [&] {
        if (parent != entt::null) check(parent);
        value_or_fail(scene_.reparent(entity, parent));
    });
}

Result<> History::rename(Entity entity, const std::string& name) {
    return edit("Rename", entity, [&] { scene_.set(entity, Name{name}); });
}

Result<> History::set_hidden(Entity entity, bool hidden) {
    return edit(hidden ? "Hide" : "Show", entity, [&] { scene_.mark<Hidden>(entity, hidden); });
}

Result<> History::set_moves(Entity entity, bool moves) {
    return edit("Set moves", entity, [&] { scene_.mark<Moves>(entity, moves); });
}

Result<> History::set_component(Entity entity, std::string_view component, const std::optional<Fields>& fields) {
    return edit(formatted("{} {}", fields ? "Set" : "Remove", component), entity, [&] {
        component_kind(component).write(scene_, entity, fields);
        // Fields that this version doesn't know go with their component.
        if (const auto* foreign = scene_.find<Foreign>(entity); foreign != nullptr && !fields) {
            Foreign left = *foreign;
            std::erase_if(left.texts, [&](const auto& entry) { return entry.first.first == component; });
            scene_.set(entity, std::move(left));
        }
    });
}

Result<> History::set_field(Entity entity, std::string_view component, const std::string& field, const Value& value) {
    return edit(formatted("Set {}.{}", component, field), entity, [&] {
        const ComponentKind& kind = component_kind(component);
        if (!kind.is_on(scene_, entity)) fail_usage("the entity has no {}", component);
        kind.set(scene_, entity, field, value);
    });
}

Result<> History::set_project_field(const std::string& field, const Value& value) {
    return group("Set " + field, [&] {
        const Project before = scene_.project;
        write_fields(project_fields(), &scene_.project, {{field, value}});
        if (scene_.project != before) pending_.emplace_back(Change<Project>{{}, {before, scene_.project}});
    });
}

Result<> History::set_asset(const std::string& id, const std::optional<Asset>& asset) {
    return group(asset ? "Import " + asset->path : "Remove an asset", [&] {
        const Asset* before = scene_.find_asset({id});
        pending_.emplace_back(Change<Asset>{id, {before != nullptr ? std::optional(*before) : std::nullopt, asset}});
        scene_.set_asset(id, asset);
    });
}

Result<> History::group(const std::string& label, const std::function<void()>& work) {
    const size_t first = pending_.size();
    ++depth_;
    Result<> result = guarded(work);
    --depth_;
    for (; !result && pending_.size() > first; pending_.pop_back()) apply(pending_.back(), false);
    if (depth_ == 0 && !pending_.empty()) finish_step(label);
    return result;
}

void History::finish_step(const std::string& label) {
    steps_.resize(done_);
    if (!may_merge_ || steps_.back().label != label) steps_.emplace_back(label);
    done_ = steps_.size();
    may_merge_ = merging_;
    steps_.back().state = ++last_state_;

    // A drag changes the same entities again and again, and needs to keep only the first and the last of each.
    std::vector<AnyChange>& changes = steps_.back().changes;
    const auto continues = [](const AnyChange& earlier, const AnyChange& later) {
        const auto* a = std::get_if<Change<EntityRecord>>(&earlier);
        const auto* b = std::get_if<Change<EntityRecord>>(&later);
        return a != nullptr && b != nullptr && a->id == b->id && a->states[1] && b->states[1] &&
               a->states[1]->parent == b->states[1]->parent;
    };
    const std::span last = std::span(changes).last(std::min(changes.size(), pending_.size()));
    if (std::ranges::equal(last, pending_, continues)) {
        for (auto [earlier, later] : std::views::zip(last, pending_))
            std::get<0>(earlier).states[1] = std::move(std::get<0>(later).states[1]);
    } else {
        changes.append_range(pending_ | std::views::as_rvalue);
    }
    pending_.clear();
}

void History::merge_steps(bool merging) {
    merging_ = merging;
    may_merge_ = false;
}

void History::apply(const AnyChange& change, bool forward) {
    const size_t side = forward ? 1 : 0;
    if (const auto* asset = std::get_if<Change<Asset>>(&change)) {
        scene_.set_asset(asset->id, asset->states[side]);
    } else if (const auto* project = std::get_if<Change<Project>>(&change)) {
        scene_.project = project->states[side].value_or(Project{});
    } else if (const std::optional<EntityRecord>& record = std::get<0>(change).states[side]) {
        restore(scene_, *record);
    } else {
        scene_.destroy(scene_.with_id(std::get<0>(change).id));
    }
}

bool History::undo() {
    if (done_ == 0 || depth_ > 0) return false;
    may_merge_ = false;
    for (const AnyChange& change : steps_[--done_].changes | std::views::reverse) apply(change, false);
    return true;
}

bool History::redo() {
    if (done_ == steps_.size() || depth_ > 0) return false;
    for (const AnyChange& change : steps_[done_++].changes) apply(change, true);
    return true;
}

std::vector<std::string> History::labels() const {
    return {std::from_range, steps_ | std::views::transform(&Step::label)};
}

}  // namespace candela
