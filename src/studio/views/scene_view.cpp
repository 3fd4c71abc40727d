#include "studio/views/scene_view.h"

#include <QActionGroup>
#include <QStandardItemModel>

#include "engine/devices.h"
#include "studio/widgets/parts.h"

namespace candela::studio {

SceneView::SceneView(Editor& followed) : Panel(followed), canvas_(new SceneCanvas(editor)) {
    auto* bar = new QToolBar;
    bar->setIconSize({18, 18});
    add_tools(bar);
    add_choices(bar);
    QBoxLayout* column = column_in(this);
    column->addWidget(bar);
    column->addWidget(canvas_, 1);
    setFocusProxy(canvas_);
}

void SceneView::refresh() {
    modes_->setCurrentIndex(modes_->findData(qt_text(to_text(editor.settings().mode))));
    canvas_->refresh();
    if (!canvas_->bench().feed().is_busy() || editor.play_state() != Editor::Play::running) canvas_->update();
}

void SceneView::add_switch(QToolBar* bar, const QString& text, std::string_view icon_name, const QKeySequence& keys,
                           bool& value) {
    QAction* action = add_action(bar, text, icon_name, keys, [this, &value] {
        value = !value;
        refresh();
    });
    action->setCheckable(true);
    action->setChecked(value);
}

void SceneView::add_tools(QToolBar* bar) {
    using enum Gizmo::Tool;
    Workbench& bench = canvas_->bench();
    auto* tools = new QActionGroup(this);
    for (const auto& [tool, name, key] :
         {std::tuple{select, "select", "Q"}, {move, "move", "W"}, {rotate, "rotate", "E"}, {scale, "scale", "R"}}) {
        QAction* action =
            tools->addAction(add_action(bar, as_label(name), name, {key}, [this, chosen = Gizmo::Tool{tool}] {
                canvas_->bench().gizmo().tool = chosen;
                refresh();
            }));
        action->setCheckable(true);
        action->setChecked(tool == bench.gizmo().tool);
    }
    bar->addSeparator();
    add_switch(bar, "Local axes", "local", {"T"}, bench.gizmo().local);
    add_switch(bar, "Snap", "snap", {"Y"}, canvas_->snaps);
    bar->addSeparator();
    add_switch(bar, "Grid", "grid", {"#"}, bench.shows_grid);
    add_switch(bar, "Icons and volumes", "light", {}, bench.shows_guides);
}

void SceneView::add_choices(QToolBar* bar) {
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar->addWidget(gap);

    QComboBox* channels = choice_box();
    channels->setObjectName("channel");
    channels->setToolTip("What the view shows");
    for (const std::string_view name : describe(Tag<Inspection>{})) channels->addItem(as_label(name));
    connect(channels, &QComboBox::activated, this, [this](int index) {
        canvas_->bench().channel = static_cast<Inspection>(index);
        refresh();
    });

    modes_ = choice_box();
    modes_->setObjectName("view mode");
    modes_->setToolTip("How the scene is drawn");
    for (const auto& [label, mode] :
         {std::pair{"Raster", "raster"}, {"Forward", "forward"}, {"Hybrid", "hybrid"}, {"Path-traced", "path"}})
        modes_->addItem(label, mode);
    connect(modes_, &QComboBox::activated, this,
            [this] { editor.set_setting("mode", text_of(modes_->currentData().toString())); });
    for (QComboBox* box : {channels, modes_}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        bar->addWidget(box);
    }
    editor.tasks().start(
        {}, [device = editor.settings().device](const Monitor& /*unused*/) { return lacking_modes(device); },
        [this](const Result<std::map<Mode, std::string>>& lacks) {
            for (const auto& [mode, reason] : lacks.value_or(std::map<Mode, std::string>())) {
                QStandardItem* item =
                    qobject_cast<QStandardItemModel*>(modes_->model())->item(modes_->findData(qt_text(to_text(mode))));
                item->setEnabled(false);
                item->setToolTip(as_tip(reason));
            }
        });
}

}  // namespace candela::studio
