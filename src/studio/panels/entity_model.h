#pragma once

#include <QAbstractItemModel>

#include "runtime/edit/editor.h"

namespace candela::studio {

// The scene's entities as a tree of names and eyes or, in a search, as a list.
class EntityModel : public QAbstractItemModel {
public:
    explicit EntityModel(Editor& editor) : editor_(editor) {}

    // It says whether the rows were made again, which they are only if the tree has another shape.
    bool follow(const QString& search);

    [[nodiscard]] QModelIndex index_of(Entity entity) const;
    // Null where it is no longer in the scene.
    [[nodiscard]] Entity entity_at(const QModelIndex& index) const;

    [[nodiscard]] QModelIndex index(int row, int column, const QModelIndex& parent) const override;
    [[nodiscard]] QModelIndex parent(const QModelIndex& index) const override;
    [[nodiscard]] int rowCount(const QModelIndex& parent) const override;
    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override { return 2; }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;

    [[nodiscard]] QStringList mimeTypes() const override;
    [[nodiscard]] QMimeData* mimeData(const QModelIndexList& indexes) const override;
    [[nodiscard]] Qt::DropActions supportedDropActions() const override { return Qt::MoveAction | Qt::CopyAction; }
    bool dropMimeData(const QMimeData* data, Qt::DropAction action, int row, int column,
                      const QModelIndex& parent) override;

private:
    struct Row {
        Entity entity = entt::null;
        Entity parent = entt::null;
        int number = 0;
        std::vector<Entity> children;
    };

    [[nodiscard]] bool is_outdated() const;
    [[nodiscard]] bool matches(Entity entity) const;
    [[nodiscard]] const Row* row_of(Entity entity) const;
    [[nodiscard]] const Row& row_at(const QModelIndex& index) const {
        return index.isValid() ? rows_[index.internalId()] : top_;
    }

    Editor& editor_;
    QString search_;
    uint64_t revision_ = 0;
    uint64_t scene_number_ = 0;
    Row top_;
    std::vector<Row> rows_;  // By an entity's number.
};

}  // namespace candela::studio
