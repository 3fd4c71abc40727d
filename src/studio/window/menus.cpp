// The main window's menus and tool bar.

#include <QApplication>
#include <QClipboard>
#include <QMenuBar>
#include <QToolBar>

#include "studio/look/icons.h"
#include "studio/widgets/dialogs.h"
#include "studio/widgets/parts.h"
#include "studio/window/main_window.h"
#include "studio/window/packaging.h"
#include "studio/window/preferences.h"

namespace candela::studio {

void MainWindow::enable_when(QAction* action, std::function<bool()> condition) {
    updates_.emplace_back([action, condition = std::move(condition)] { action->setEnabled(condition()); });
}

void MainWindow::place(const std::filesystem::path& file) {
    const Entity active = editor_.selection().empty() ? entt::null : editor_.selection().back();
    canvas().pick_middle([this, file, active](const dvec3& middle) { place_file(editor_, file, middle, active); });
}

void MainWindow::make_file_menu() {
    QMenu* menu = menuBar()->addMenu("&File");
    add_action(menu, "&New", "new", {"Ctrl+N"}, [this] { files_.start_new(); });
    add_action(menu, "&Open…", "open", {"Ctrl+O"}, [this] { files_.choose_and_open(); });
    QMenu* recent = menu->addMenu("Open &Recent");
    connect(menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& file : files_.recent())
            recent->addAction(as_caption(text_of(file)), this, [this, file] { files_.open(path_of(file)); });
        recent->setEnabled(!recent->isEmpty());
    });
    menu->addSeparator();
    add_action(menu, "&Save", "save", {"Ctrl+S"}, [this] { files_.save(); });
    add_action(menu, "Save &As…", {}, {"Ctrl+Shift+S"}, [this] { files_.save_as(); });
    menu->addSeparator();
    add_action(menu, "&Import…", "import", {"Ctrl+I"}, [this] {
        choose_file(this,
                    {FileWanted::Use::open, "Import", editor_.document().project(),
                     "Models, scripts and environment maps (" + model_patterns + " *.lua *.hdr *.exr)"},
                    [this](const std::filesystem::path& file) { place(file); });
    });
    add_action(menu, "&Package Game…", "package", {"Ctrl+Shift+B"}, [this] { offer_package(editor_, files_, this); });
    menu->addSeparator();
    add_action(menu, "&Quit", {}, {"Ctrl+Q"}, [this] { close(); });
}

void MainWindow::make_edit_menu() {
    QMenu* menu = edit_menu_ = menuBar()->addMenu("&Edit");
    enable_when(add_action(menu, "&Undo", "undo", {"Ctrl+Z"},
                           [this] { editor_.go_to_step(std::max<size_t>(editor_.history().done(), 1) - 1); }),
                [this] { return editor_.history().done() > 0; });
    QAction* redo = add_action(menu, "&Redo", "redo", {"Ctrl+Shift+Z"},
                               [this] { editor_.go_to_step(editor_.history().done() + 1); });
    redo->setShortcuts({redo->shortcut(), {"Ctrl+Y"}});
    enable_when(redo, [this] { return editor_.history().can_redo(); });
    menu->addSeparator();

    const auto on_selection = [&](const char* text, const char* keys, const std::function<void()>& act) {
        enable_when(add_action(menu, text, {}, {keys}, act), [this] { return !editor_.selection().empty(); });
    };
    const auto copy = [this] { QApplication::clipboard()->setText(qt_text(copy_selection(editor_))); };
    on_selection("Cu&t", "Ctrl+X", [this, copy] {
        copy();
        delete_selection(editor_);
    });
    on_selection("&Copy", "Ctrl+C", copy);
    add_action(menu, "&Paste", {}, {"Ctrl+V"}, [this] { paste(editor_, text_of(QApplication::clipboard()->text())); });
    on_selection("&Duplicate", "Ctrl+D", [this] { duplicate_selection(editor_); });
    on_selection("De&lete", "Del", [this] { delete_selection(editor_); });
    menu->addSeparator();
    on_selection("Re&name", "F2", [this] {
        raise_dock("Hierarchy");
        hierarchy_->rename_active();
    });
    on_selection("&Hide or Show", "H", [this] { toggle_hidden(editor_, editor_.selection()); });
    on_selection("Clear Parent", "Alt+P", [this] { reparent_selection(editor_, entt::null); });
    on_selection("Align to &View", "Ctrl+Alt+0", [this] {
        put_at(editor_, editor_.selection().back(), canvas().bench().viewport().camera().world_from_view);
    });
    menu->addSeparator();
    add_action(menu, "Select &All", {}, {"Ctrl+A"}, [this] { editor_.select(editor_.scene().entities()); });
    on_selection("Select N&one", "Ctrl+Shift+A", [this] { editor_.select({}); });
    menu->addSeparator();
    add_action(menu, "&Settings…", "settings", {"Ctrl+,"},
               [this] { offer_preferences(memory_, editor_, canvas().bench().gizmo(), this); });
}

void MainWindow::make_add_menu() {
    add_menu_ = menuBar()->addMenu("&Add");
    std::string_view group;
    for (const Preset& preset : presets()) {
        if (std::exchange(group, preset.group) != preset.group) add_menu_->addSeparator();
        const auto add = [this, &preset](const dvec3& middle) { add_entity(editor_, preset, middle); };
        add_action(add_menu_, qt_text(preset.name), {}, {}, [this, add] {
            canvas().pick_middle(add);
        })->setIcon(icon(preset.name == "Sun" ? "sun" : preset.component));
    }
    add_action(this, "Add at the pointer", {}, {"Shift+A"}, [this] { add_menu_->popup(QCursor::pos()); });
}

void MainWindow::make_view_menu() {
    QMenu* menu = menuBar()->addMenu("&View");
    const auto move_camera = [&](const char* text, const char* keys, const std::function<void(Workbench&)>& move) {
        return add_action(menu, text, {}, {keys}, [this, move] {
            move(canvas().bench());
            canvas().refresh();
        });
    };
    move_camera("&Frame Selection", "F", &Workbench::frame_selection)->setIcon(icon("frame"));
    move_camera("From the Front", "1", [](Workbench& bench) { bench.look_from({0, 0}); });
    move_camera("From the Right", "3", [](Workbench& bench) { bench.look_from({90, 0}); });
    move_camera("From Above", "7", [](Workbench& bench) { bench.look_from({0, 90}); });
    enable_when(move_camera("From the &Camera", "0",
                            [this](Workbench& bench) { bench.look_through(editor_.snapshot().cameras.at(0)); }),
                [this] { return !editor_.snapshot().cameras.empty(); });
    menu->addSeparator();
    for (ads::CDockWidget* each : docks_->dockWidgetsMap()) menu->addAction(each->toggleViewAction());
    menu->addSeparator();
    add_action(menu, "&Reset Layout", {}, {}, [this] { docks_->restoreState(first_layout_, layout_version); });
}

void MainWindow::make_play_menu() {
    using enum Editor::Play;
    QMenu* menu = menuBar()->addMenu("&Game");
    QAction* play = add_action(menu, "&Play", "play", {"F5"}, [this] { editor_.play(); });
    QAction* pause = add_action(menu, "P&ause", "pause", {"F7"},
                                [this] { editor_.play_state() == paused ? editor_.play() : editor_.pause(); });
    for (QAction* action : {play, pause}) action->setCheckable(true);
    updates_.emplace_back([this, play, pause] {
        play->setChecked(play_ != stopped);
        pause->setChecked(play_ == paused);
    });
    enable_when(pause, [this] { return editor_.game() != nullptr; });
    enable_when(add_action(menu, "S&tep", "step", {"F10"},
                           [this] {
                               editor_.pause();
                               game_->step(Game::fixed_step);
                           }),
                [this] { return editor_.game() != nullptr; });
    enable_when(add_action(menu, "&Stop", "stop", {"F8"}, [this] { editor_.stop(); }),
                [this] { return play_ != stopped; });
}

void MainWindow::render_to_file(const Shoot& plan) {
    const auto work = [plan, scene = std::make_shared<Scene>(copy_of(editor_.scene()))](const Monitor& monitor) {
        return shoot(*scene, plan, monitor);
    };
    editor_.tasks().start("Rendering " + plan.path.filename().string(), work, [this, plan](const Result<Shots>& shots) {
        if (!succeeded_or_told(editor_, this, shots)) return;
        for (const std::string& warning : shots->warnings) editor_.log(LogLine::Level::warning, warning);
        const std::filesystem::path last = plan.series.any() ? frame_path(plan.path, shots->count - 1) : plan.path;
        editor_.log(LogLine::Level::note,
                    formatted("Wrote {}{}", plan.series.any() ? formatted("{} pictures, up to ", shots->count) : "",
                              last.string()));
        if (shots->last.empty()) return;
        rendered_->show_picture(shots->last, qt_path(last));
        raise_dock("Render");
    });
    editor_.changed();
}

void MainWindow::make_render_menu() {
    render_dialog_ = new RenderDialog(editor_, this, [this](const Shoot& plan) { render_to_file(plan); });
    QMenu* menu = menuBar()->addMenu("&Render");
    add_action(menu, "Render &Picture…", "render", {"F12"},
               [this] { render_dialog_->offer(false, canvas().bench().viewport().camera()); });
    add_action(menu, "Render &Sequence…", "animator", {"Ctrl+F12"},
               [this] { render_dialog_->offer(true, canvas().bench().viewport().camera()); });
    menu->addSeparator();
    add_action(menu, "&Bake Light", "irradiance_volume", {"Ctrl+B"},
               [this] { editor_.bake_now(editor_.scene().entities_with<ReflectionProbe>()); });
}

void MainWindow::make_tool_bar() {
    QToolBar* bar = addToolBar("Tools");
    bar->setMovable(false);
    bar->setIconSize({18, 18});
    for (const QString name : {"Open", "Save", "Undo", "Redo", "", "Play", "Pause", "Step", "Stop", "", "Bake Light",
                               "Render Picture", "Package Game"}) {
        if (!name.isEmpty()) {
            bar->addAction(action_named(name));
            continue;
        }
        auto* gap = new QWidget;
        gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
        bar->addWidget(gap);
    }
}

}  // namespace candela::studio
