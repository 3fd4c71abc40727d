#include "studio/panels/entity_model.h"

#include "runtime/edit/edits.h"
#include "runtime/edit/filing.h"
#include "studio/look/icons.h"
#include "studio/text.h"
#include "studio/views/painting.h"
#include "studio/widgets/events.h"

namespace candela::studio {
namespace {

// What is dragged is the selection, so the data say no more.
const QString selection_type = "application/x-candela-selection";

}  // namespace

bool EntityModel::matches(Entity entity) const {
    return search_.isEmpty() ||
           qt_text(editor_.scene().find<Name>(entity)->text).contains(search_, Qt::CaseInsensitive);
}

const EntityModel::Row* EntityModel::row_of(Entity entity) const {
    const size_t number = entt::to_entity(entity);
    return number < rows_.size() && rows_[number].entity == entity ? &rows_[number] : nullptr;
}

bool EntityModel::is_outdated() const {
    const Scene& scene = editor_.scene();
    const std::optional<std::vector<Entity>> changes = scene.changes_since(revision_);
    return !changes || std::ranges::any_of(*changes, [&](Entity entity) {
        const Row* row = row_of(entity);
        if ((row != nullptr) != (scene.contains(entity) && matches(entity))) return true;
        return row != nullptr && search_.isEmpty() && row->parent != scene.parent_of(entity);
    });
}

bool EntityModel::follow(const QString& search) {
    const Scene& scene = editor_.scene();
    const bool remakes = std::exchange(search_, search) != search || is_outdated();
    revision_ = scene.revision();
    scene_number_ = editor_.scene_number();
    if (!remakes) return false;
    beginResetModel();
    const std::vector<Entity> all = scene.entities();
    top_ = {};
    rows_.assign(all.empty() ? 0 : std::ranges::max(all | std::views::transform(entt::to_entity<Entity>)) + 1, {});
    for (const Entity entity : all) {
        if (!matches(entity)) continue;
        Row& row = rows_[entt::to_entity(entity)];
        row.entity = entity;
        if (search_.isEmpty()) row.parent = scene.parent_of(entity);
        std::vector<Entity>& siblings = (row.parent == entt::null ? top_ : rows_[entt::to_entity(row.parent)]).children;
        row.number = static_cast<int>(siblings.size());
        siblings.push_back(entity);
    }
    endResetModel();
    return true;
}

QModelIndex EntityModel::index_of(Entity entity) const {
    const Row* row = row_of(entity);
    return row != nullptr ? createIndex(row->number, 0, entt::to_entity(entity)) : QModelIndex();
}

Entity EntityModel::entity_at(const QModelIndex& index) const {
    const Entity entity = row_at(index).entity;
    return scene_number_ == editor_.scene_number() && editor_.scene().contains(entity) ? entity : entt::null;
}

QModelIndex EntityModel::index(int row, int column, const QModelIndex& parent) const {
    if (row < 0 || row >= rowCount(parent)) return {};
    return createIndex(row, column, entt::to_entity(row_at(parent).children[row]));
}

QModelIndex EntityModel::parent(const QModelIndex& index) const { return index_of(row_at(index).parent); }

int EntityModel::rowCount(const QModelIndex& parent) const {
    return parent.column() > 0 ? 0 : static_cast<int>(row_at(parent).children.size());
}

QVariant EntityModel::data(const QModelIndex& index, int role) const {
    const Entity entity = entity_at(index);
    if (entity == entt::null) return {};
    const Scene& scene = editor_.scene();
    if (index.column() == 1) {
        if (role == Qt::ToolTipRole) return "Hide or show (H)";
        return role == Qt::DecorationRole ? icon(scene.has<Hidden>(entity) ? "hidden" : "visible", colours::faint)
                                          : QVariant();
    }
    const std::string& name = scene.find<Name>(entity)->text;
    if (role == Qt::EditRole) return qt_text(name);
    if (role == Qt::DisplayRole)
        return name.empty() ? "(" + as_label(main_component(scene, entity)) + ")" : qt_text(name).simplified();
    const QColor colour = scene.visible(entity) ? colours::text : colours::faint;
    if (role == Qt::DecorationRole) return icon(icon_name(scene, entity), colour);
    return role == Qt::ForegroundRole ? colour : QVariant();
}

bool EntityModel::setData(const QModelIndex& index, const QVariant& value, int /*role*/) {
    editor_.edit("Rename",
                 [&] { value_or_fail(editor_.history().rename(entity_at(index), text_of(value.toString()))); });
    return true;
}

Qt::ItemFlags EntityModel::flags(const QModelIndex& index) const {
    if (!index.isValid()) return Qt::ItemIsDropEnabled;
    if (index.column() == 1) return Qt::ItemIsEnabled | Qt::ItemIsSelectable;
    return Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsEditable | Qt::ItemIsDragEnabled |
           Qt::ItemIsDropEnabled;
}

QStringList EntityModel::mimeTypes() const { return {selection_type, "text/uri-list"}; }

QMimeData* EntityModel::mimeData(const QModelIndexList& /*indexes*/) const {
    auto* data = new QMimeData;
    data->setData(selection_type, "selection");
    return data;
}

// It never says that it took them, or the view would remove their rows.
bool EntityModel::dropMimeData(const QMimeData* data, Qt::DropAction /*action*/, int /*row*/, int /*column*/,
                               const QModelIndex& parent) {
    if (data->hasFormat(selection_type)) reparent_selection(editor_, entity_at(parent));
    for (const std::filesystem::path& file : files_in(*data)) place_file(editor_, file, dvec3(0), entity_at(parent));
    return false;
}

}  // namespace candela::studio
