#include "studio/panels/asset_field.h"

#include <QDesktopServices>
#include <QDropEvent>
#include <QMenu>
#include <QUrl>

#include "runtime/edit/filing.h"
#include "studio/text.h"
#include "studio/widgets/dialogs.h"
#include "studio/widgets/events.h"

namespace candela::studio {

void open_elsewhere(const std::filesystem::path& file) {
    QDesktopServices::openUrl(QUrl::fromLocalFile(qt_path(file)));
}

AssetField::AssetField(Editor& editor, FieldRef ref)
    : editor_(editor),
      ref_(std::move(ref)),
      kind_(ref_.name == "model"    ? FileKind::model
            : ref_.name == "script" ? FileKind::script
                                    : FileKind::environment) {
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setAcceptDrops(true);
    setMenu(new QMenu(this));
    connect(menu(), &QMenu::aboutToShow, this, [this] { fill_menu(); });
}

void AssetField::show_asset(const std::optional<std::string>& id) {
    const Asset* asset = id ? editor_.scene().find_asset({*id}) : nullptr;
    file_ = asset != nullptr ? asset->file : "";
    const std::string name =
        asset != nullptr ? std::filesystem::path(asset->path).filename().string() : id.value_or("—");
    setText(name.empty() ? "None" : as_caption(name + (id && file_.empty() ? " (missing)" : "")));
    setToolTip(asset != nullptr ? as_tip(asset->path) : "");
}

void AssetField::fill_menu() {
    menu()->clear();
    for (const Asset& asset : editor_.scene().assets() | std::views::values) {
        if (kind_of_file(asset.file) == kind_)
            menu()->addAction(as_caption(asset.path), this,
                              [this, file = asset.file] { assign_file(editor_, ref_, file); });
    }
    menu()->addSeparator();
    menu()->addAction("Browse…", this, [this] {
        const QString filter = kind_ == FileKind::model    ? "Models (" + model_patterns + ")"
                               : kind_ == FileKind::script ? "Scripts (*.lua)"
                                                           : "Environment maps (*.hdr *.exr)";
        choose_file(this, {FileWanted::Use::open, "Choose an asset", editor_.document().project(), filter},
                    [this](const std::filesystem::path& file) { assign_file(editor_, ref_, file); });
    });
    if (kind_ == FileKind::script) {
        menu()->addAction("New script", this, [this] { write_script(); });
        menu()->addAction("Open in a text editor", this, [this] { open_elsewhere(file_); })->setEnabled(!file_.empty());
    }
    menu()->addAction("None", this, [this] { revert(editor_, ref_); });
}

void AssetField::write_script() {
    if (editor_.document().path().empty())
        return tell(this, "Save the scene first, so that the script has a project to go in.");
    const auto made = guarded([&] {
        return make_script(editor_.document().project(), editor_.scene().find<Name>(editor_.selection().back())->text);
    });
    if (!editor_.succeeded(made)) return;
    editor_.log(LogLine::Level::note, "Wrote " + made->string());
    assign_file(editor_, ref_, *made);
}

void AssetField::dragEnterEvent(QDragEnterEvent* event) {
    const std::vector<std::filesystem::path> files = files_in(*event->mimeData());
    if (files.size() == 1 && kind_of_file(files[0]) == kind_) event->acceptProposedAction();
}

void AssetField::dropEvent(QDropEvent* event) { assign_file(editor_, ref_, files_in(*event->mimeData()).at(0)); }

}  // namespace candela::studio
