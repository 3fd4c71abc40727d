#include "scene/scene.h"

#include <atomic>

namespace candela {
namespace {

uint64_t first_revision() {
    static std::atomic<uint64_t> scenes = 0;
    return ++scenes << 40;
}

uint64_t fresh_seed() {
    std::random_device device;
    return uint64_t{device()} << 32 | device();
}

void check_depth(size_t depth) {
    if (depth > limits::nesting) fail("entities lie more than {} deep, which is the limit", limits::nesting);
}

}  // namespace

Scene::Scene() : random_(fresh_seed()), first_change_(first_revision()) {}

Entity Scene::create(std::string name, const Transform& transform, Entity parent, std::optional<Identity> identity) {
    if (size() >= limits::entities) fail("the limit is {} entities", limits::entities);
    check_depth(depth_of(parent) + 1);
    if (!identity) identity = {new_id(12), next_rank_};
    if (by_id_.contains(identity->id) || order_.contains(identity->rank))
        fail("two entities have the id '{}'", identity->id);
    const Entity entity = by_id_[identity->id] = order_[identity->rank] = registry_.create();
    next_rank_ = std::max(next_rank_, identity->rank + 1);
    registry_.emplace<Name>(entity, std::move(name));
    registry_.emplace<Links>(entity, std::move(*identity), Entity(entt::null));
    link(entity, parent);
    set(entity, transform);
    return entity;
}

void Scene::destroy(Entity entity) {
    link(entity, entt::null);
    for (const Entity member : family(entity)) {
        by_id_.erase(identity(member).id);
        order_.erase(identity(member).rank);
        registry_.destroy(member);
        note_change(member);
    }
}

Result<> Scene::reparent(Entity entity, Entity parent) {
    return guarded([&] {
        if (is_within(parent, entity)) fail_usage("an entity can't lie under itself");
        check_depth(depth_of(parent) + 1 + depth_of(family(entity).back()) - depth_of(entity));
        link(entity, parent);
        note_change(entity);
    });
}

void Scene::place(Entity entity, const dvec3& position) {
    Transform transform = registry_.get<Transform>(entity);
    transform.translation = transform_point(glm::inverse(world_from(parent_of(entity))), position);
    if (glm::length(transform.translation) <= 1e15) set(entity, transform);
}

void Scene::link(Entity entity, Entity parent) {
    Links& own = registry_.get<Links>(entity);
    if (own.parent != entt::null) registry_.get<Links>(own.parent).children.erase(own.identity.rank);
    own.parent = parent;
    if (parent != entt::null) registry_.get<Links>(parent).children[own.identity.rank] = entity;
}

// Breadth first, so the last is the deepest.
std::vector<Entity> Scene::family(Entity entity) const {
    std::vector members{entity};
    for (size_t i = 0; i < members.size(); ++i) members.append_range(links(members[i]).children | std::views::values);
    return members;
}

std::vector<Entity> Scene::roots() const {
    std::vector<Entity> found = entities();
    std::erase_if(found, [&](Entity entity) { return parent_of(entity) != entt::null; });
    return found;
}

size_t Scene::depth_of(Entity entity) const {
    size_t depth = 0;
    for (; entity != entt::null; entity = parent_of(entity)) ++depth;
    return depth;
}

Entity Scene::with_id(const std::string& id) const {
    const auto found = by_id_.find(id);
    return found != by_id_.end() ? found->second : entt::null;
}

dmat4 Scene::world_from(Entity entity) const {
    dmat4 matrix(1);
    for (; entity != entt::null; entity = parent_of(entity))
        matrix = registry_.get<Transform>(entity).matrix() * matrix;
    return matrix;
}

bool Scene::is_within(Entity entity, Entity ancestor) const {
    while (entity != entt::null && entity != ancestor) entity = parent_of(entity);
    return entity != entt::null;
}

const Asset* Scene::find_asset(const AssetId& asset) const {
    const auto found = assets_.find(asset.id);
    return found != assets_.end() ? &found->second : nullptr;
}

void Scene::set_asset(const std::string& id, std::optional<Asset> asset) {
    if (asset) {
        assets_[id] = std::move(*asset);
    } else {
        assets_.erase(id);
    }
    // Any entity may use it.
    first_change_ = revision() + 1;
    changes_.clear();
}

std::string Scene::new_id(size_t digits) {
    while (true) {
        std::string id;
        while (id.size() < digits) id += formatted("{:016x}", random_());
        id.resize(digits);
        if (!by_id_.contains(id)) return id;
    }
}

void Scene::note_change(Entity entity) {
    changes_.push_back(entity);
    // Whoever is further behind than this had better start again.
    for (; changes_.size() > 4 * size() + 4096; ++first_change_) changes_.pop_front();
}

std::optional<std::vector<Entity>> Scene::changes_since(uint64_t revision) const {
    if (revision < first_change_ || revision > this->revision()) return std::nullopt;
    return std::vector(changes_.begin() + static_cast<std::ptrdiff_t>(revision - first_change_), changes_.end());
}

}  // namespace candela
