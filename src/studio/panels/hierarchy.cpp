#include "studio/panels/hierarchy.h"

#include <QHeaderView>
#include <QMouseEvent>
#include <QScrollBar>

#include "runtime/edit/edits.h"
#include "studio/widgets/parts.h"

namespace candela::studio {
namespace {

// A click on an eye leaves the selection as it is.
class EntityTree : public QTreeView {
public:
    std::function<void(const QModelIndex&)> on_eye;

protected:
    void mousePressEvent(QMouseEvent* event) override {
        const QModelIndex index = indexAt(event->pos());
        index.column() == 1 && event->button() == Qt::LeftButton ? on_eye(index) : QTreeView::mousePressEvent(event);
    }
    void mouseDoubleClickEvent(QMouseEvent* event) override {
        indexAt(event->pos()).column() == 1 ? mousePressEvent(event) : QTreeView::mouseDoubleClickEvent(event);
    }
};

}  // namespace

Hierarchy::Hierarchy(Editor& followed, QMenu* adding, QMenu* editing) : Panel(followed), model_(editor) {
    auto* tree = new EntityTree;
    tree->on_eye = [this](const QModelIndex& index) {
        if (const Entity entity = model_.entity_at(index); entity != entt::null) toggle_hidden(editor, {&entity, 1});
    };
    tree_ = tree;
    tree_->setModel(&model_);
    tree_->setUniformRowHeights(true);
    tree_->setHeaderHidden(true);
    tree_->setIndentation(14);
    tree_->header()->setStretchLastSection(false);
    tree_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    tree_->header()->setMinimumSectionSize(24);
    tree_->setColumnWidth(1, 26);
    tree_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    tree_->setEditTriggers(QAbstractItemView::DoubleClicked);
    tree_->setExpandsOnDoubleClick(false);
    tree_->setDragDropMode(QAbstractItemView::DragDrop);
    tree_->setDefaultDropAction(Qt::MoveAction);
    tree_->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(tree_, &QWidget::customContextMenuRequested, this,
            [this, editing](QPoint point) { editing->popup(tree_->viewport()->mapToGlobal(point)); });
    connect(tree_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] { take_selection(); });
    for (const bool opens : {true, false}) {
        connect(tree_, opens ? &QTreeView::expanded : &QTreeView::collapsed, this,
                [this, opens](const QModelIndex& index) {
                    if (const Entity entity = model_.entity_at(index); entity != entt::null) {
                        const std::string& id = editor.scene().identity(entity).id;
                        opens ? void(expanded_.insert(id)) : void(expanded_.erase(id));
                    }
                });
    }

    search_->setObjectName("search");
    search_->setPlaceholderText("Search");
    search_->setClearButtonEnabled(true);
    search_->setFocusPolicy(Qt::ClickFocus);
    connect(search_, &QLineEdit::textChanged, this, [this] {
        refresh();
        if (!search_->text().isEmpty()) tree_->scrollToTop();
    });
    QToolButton* add = icon_button("add", "Add an entity (Shift+A)", [] {});
    add->setMenu(adding);
    add->setPopupMode(QToolButton::InstantPopup);

    QBoxLayout* top = row_in(nullptr, 6, 4);
    top->addWidget(add);
    top->addWidget(search_);
    QBoxLayout* column = column_in(this);
    column->addLayout(top);
    column->addWidget(tree_);
}

void Hierarchy::refresh() {
    following_ = true;
    const int scrolled = tree_->verticalScrollBar()->value();
    const bool remade = model_.follow(search_->text().trimmed());
    if (remade) {
        for (const std::string& id : std::set(expanded_)) tree_->expand(model_.index_of(editor.scene().with_id(id)));
        tree_->doItemsLayout();
        tree_->verticalScrollBar()->setValue(scrolled);
    }
    if (remade || shown_selection_ != editor.selection()) show_selection();
    following_ = false;
    tree_->viewport()->update();
}

void Hierarchy::show_selection() {
    const bool is_another = std::exchange(shown_selection_, editor.selection()) != editor.selection();
    // Neighbours go into one range, or a large selection would take quadratic time.
    std::vector<std::pair<QModelIndex, QModelIndex>> rows;
    for (const Entity entity : shown_selection_) {
        if (const QModelIndex index = model_.index_of(entity); index.isValid())
            rows.emplace_back(index.parent(), index);
    }
    std::ranges::sort(rows, std::less{});
    QItemSelection all;
    const auto are_neighbours = [](const auto& a, const auto& b) {
        return a.first == b.first && a.second.row() + 1 == b.second.row();
    };
    for (const auto& run : rows | std::views::chunk_by(are_neighbours))
        all.select(run.front().second, run.back().second.siblingAtColumn(1));
    tree_->selectionModel()->clearSelection();
    tree_->selectionModel()->select(all, QItemSelectionModel::Select);
    if (shown_selection_.empty()) return;
    const QModelIndex active = model_.index_of(shown_selection_.back());
    tree_->setAutoScroll(is_another || !tree_->isExpanded(active.parent()));
    tree_->selectionModel()->setCurrentIndex(active, QItemSelectionModel::NoUpdate);
    tree_->setAutoScroll(true);
}

void Hierarchy::take_selection() {
    if (following_) return;
    std::vector<Entity> chosen;
    for (const QItemSelectionRange& range : tree_->selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row)
            chosen.push_back(model_.entity_at(model_.index(row, 0, range.parent())));
    }
    if (const Entity active = model_.entity_at(tree_->currentIndex()); std::erase(chosen, active) > 0)
        chosen.push_back(active);
    editor.select(chosen);
    shown_selection_ = editor.selection();
}

void Hierarchy::rename_active() {
    if (!editor.selection().empty()) tree_->edit(model_.index_of(editor.selection().back()));
}

}  // namespace candela::studio
