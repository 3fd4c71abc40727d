#pragma once

#include "scene/entity_record.h"

namespace candela {

// Edits a scene by commands that can be undone and done again. A command that fails changes nothing.
class History {
public:
    explicit History(Scene& scene) : scene_(scene) {}

    Result<Entity> create(const std::string& name, Entity parent = entt::null);
    Result<Entity> duplicate(Entity entity);
    // Of an entity of any scene, with all under it.
    Result<Entity> add_copy(const Scene& from, Entity entity, Entity parent);
    Result<> destroy(Entity entity);
    Result<> reparent(Entity entity, Entity parent);
    Result<> rename(Entity entity, const std::string& name);
    Result<> set_hidden(Entity entity, bool hidden);
    Result<> set_moves(Entity entity, bool moves);
    // With no fields at all, it removes the component.
    Result<> set_component(Entity entity, std::string_view component, const std::optional<Fields>& fields);
    Result<> set_field(Entity entity, std::string_view component, const std::string& field, const Value& value);
    Result<> set_project_field(const std::string& field, const Value& value);
    Result<> set_asset(const std::string& id, const std::optional<Asset>& asset);

    // The commands that `work` gives are one step. If it throws Failure, none of them holds.
    Result<> group(const std::string& label, const std::function<void()>& work);

    // Until the next call, steps with the same label merge into one, as those of a drag should.
    void merge_steps(bool merging);

    // These give false where there is no such step.
    bool undo();
    bool redo();

    // From the first on. The first done() of them hold.
    [[nodiscard]] std::vector<std::string> labels() const;
    [[nodiscard]] size_t done() const { return done_; }
    [[nodiscard]] bool can_redo() const { return done_ < steps_.size(); }
    // It is the same again only once undoing or redoing has brought the scene back to this point.
    [[nodiscard]] uint64_t state() const { return done_ > 0 ? steps_[done_ - 1].state : 0; }

private:
    // How something was before and after. Nothing is where it was not there.
    template <class State>
    struct Change {
        std::string id;
        std::array<std::optional<State>, 2> states;
    };
    using AnyChange = std::variant<Change<EntityRecord>, Change<Asset>, Change<Project>>;

    struct Step {
        std::string label;
        std::vector<AnyChange> changes;
        uint64_t state = 0;
    };

    Result<> edit(const std::string& label, Entity entity, const std::function<void()>& work);
    void check(Entity entity) const;
    void note_new(Entity entity);
    void apply(const AnyChange& change, bool forward);
    void finish_step(const std::string& label);

    Scene& scene_;
    std::vector<Step> steps_;
    size_t done_ = 0;
    uint64_t last_state_ = 0;
    std::vector<AnyChange> pending_;
    size_t depth_ = 0;
    bool merging_ = false;
    bool may_merge_ = false;  // Into the last step.
};

}  // namespace candela
