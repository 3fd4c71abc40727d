#include "studio/panels/assets.h"

#include <QMimeData>
#include <QScrollBar>

#include "runtime/edit/pictures.h"
#include "runtime/edit/project_files.h"
#include "runtime/file_watch.h"
#include "studio/look/icons.h"
#include "studio/panels/asset_field.h"
#include "studio/views/painting.h"
#include "studio/widgets/parts.h"

namespace candela::studio {
namespace {

namespace fs = std::filesystem;

class FileList : public QListWidget {
protected:
    [[nodiscard]] QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override {
        QList<QUrl> urls;
        for (const QListWidgetItem* item : items)
            urls.push_back(QUrl::fromLocalFile(item->data(Qt::UserRole).toString()));
        auto* dragged = new QMimeData;
        dragged->setUrls(urls);
        return dragged;
    }
    [[nodiscard]] Qt::DropActions supportedDropActions() const override { return Qt::CopyAction; }
};

QIcon icon_for(const fs::path& file) {
    const FileKind kind = kind_of_file(file);
    return icon(kind == FileKind::model    ? "model"
                : kind == FileKind::script ? "script"
                                           : "environment",
                colours::faint);
}

}  // namespace

Assets::Assets(Editor& followed, QAction* importing)
    : Panel(followed), list_(new FileList), hint_(plain_label({}, true)) {
    list_->setViewMode(QListView::IconMode);
    list_->setMovement(QListView::Static);
    list_->setResizeMode(QListView::Adjust);
    list_->setIconSize({72, 72});
    list_->setGridSize({108, 100});
    list_->setTextElideMode(Qt::ElideMiddle);
    list_->setDragDropMode(QAbstractItemView::DragOnly);
    connect(list_, &QListWidget::doubleClicked, this, [this](const QModelIndex& index) {
        const fs::path file = files_[index.row()];
        kind_of_file(file) == FileKind::script ? open_elsewhere(file) : on_place(file);
    });
    connect(list_->verticalScrollBar(), &QScrollBar::valueChanged, this, [this] { make_next_thumbnail(); });
    connect(list_->verticalScrollBar(), &QScrollBar::rangeChanged, this, [this] { make_next_thumbnail(); });
    search_->setPlaceholderText("Search");
    search_->setClearButtonEnabled(true);
    search_->setMaximumWidth(220);
    search_->setFocusPolicy(Qt::ClickFocus);
    connect(search_, &QLineEdit::textChanged, this, [this] { filter(); });
    auto* button = new QToolButton;
    button->setDefaultAction(importing);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    hint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    QBoxLayout* top = row_in(nullptr, 4, 8);
    top->addWidget(button);
    top->addWidget(hint_, 1);
    top->addWidget(search_);
    QBoxLayout* column = column_in(this);
    column->addLayout(top);
    column->addWidget(list_);
}

void Assets::outdate() {
    listed_.reset();
    if (isVisible()) refresh();
}

std::set<fs::path> Assets::folders() const {
    return {std::from_range, files_ | std::views::transform(&fs::path::parent_path)};
}

void Assets::refresh() {
    std::pair wanted(editor.document().project(), std::set<fs::path>());
    for (const Asset& asset : editor.scene().assets() | std::views::values) wanted.second.insert(asset.file);
    if (listing_ || listed_ == wanted) return;
    listed_ = wanted;
    listing_ = true;
    const auto find = [wanted](const Monitor& /*unused*/) {
        std::vector<fs::path> files = wanted.first.empty() ? std::vector<fs::path>() : list_project(wanted.first);
        for (const fs::path& file : wanted.second) {
            if (!file.empty() && !std::ranges::contains(files, file)) files.push_back(file);
        }
        return files;
    };
    editor.tasks().start({}, find, [this](const Result<std::vector<fs::path>>& files) {
        listing_ = false;
        if (editor.succeeded(files)) list(*files);
        refresh();
    });
}

void Assets::list(const std::vector<fs::path>& files) {
    hint_->setText(files.empty() ? "Import a model, or drop one on the Scene view." : "Drag one into the Scene view.");
    if (std::exchange(files_, files) != files) {
        list_->clear();
        for (const fs::path& file : files) {
            auto* item = new QListWidgetItem(thumbnails_.contains(file) ? thumbnails_[file].second : icon_for(file),
                                             qt_path(file.filename()), list_);
            item->setData(Qt::UserRole, qt_path(file));
            item->setToolTip(as_tip(file.string()));
        }
        on_listed();
    }
    filter();
}

void Assets::filter() {
    for (int row = 0; row < list_->count(); ++row)
        list_->setRowHidden(row, !list_->item(row)->text().contains(search_->text().trimmed(), Qt::CaseInsensitive));
    make_next_thumbnail();
}

// One at a time, and only for those in view.
void Assets::make_next_thumbnail() {
    for (int row = 0; row < list_->count() && !drawing_ && isVisible(); ++row) {
        const fs::path& file = files_[row];
        if (kind_of_file(file) == FileKind::script ||
            !list_->visualItemRect(list_->item(row)).intersects(list_->viewport()->rect()))
            continue;
        std::shared_ptr<const Model> loaded;
        Digest stamp = stamp_of({&file, 1});
        for (const Asset& asset : editor.scene().assets() | std::views::values) {
            if (asset.file == file && asset.model) std::tie(loaded, stamp) = std::tie(asset.model, asset.stamp);
        }
        if (thumbnails_.contains(file) && thumbnails_[file].first == stamp) continue;
        drawing_ = true;
        editor.tasks().start(
            {},
            [file, loaded, project = editor.document().project()](const Monitor& monitor) {
                return thumbnail_of(file, project, loaded, monitor);
            },
            [this, file, stamp](const Result<Image<Rgba8>>& picture) {
                drawing_ = false;
                const QIcon made = picture ? QPixmap::fromImage(as_image(*picture)) : icon("warning", colours::warning);
                thumbnails_[file] = {stamp, made};
                if (QListWidgetItem* item =
                        list_->item(static_cast<int>(std::ranges::find(files_, file) - files_.begin()))) {
                    item->setIcon(made);
                    item->setToolTip(as_tip(picture ? file.string() : picture.error().message));
                }
                make_next_thumbnail();
            });
    }
}

}  // namespace candela::studio
