#include "studio/window/main_window.h"

#include <QCloseEvent>
#include <QMenuBar>
#include <QScreen>

#include <DockAreaWidget.h>
#include <FloatingDockContainer.h>

#include "studio/look/theme.h"
#include "studio/panels/inspector.h"
#include "studio/panels/steps.h"
#include "studio/panels/timeline.h"
#include "studio/window/preferences.h"

namespace candela::studio {
namespace {

Settings first_settings(const Launch& launch, const QSettings& memory) {
    Settings settings = launch.settings;
    if (launch.remembers) recall_preferences(memory, settings, launch.given);
    return settings;
}

}  // namespace

MainWindow::MainWindow(const Launch& launch)
    : remembers_(launch.remembers),
      editor_({.changed = [this] { refreshing_.start(); },
               .wake = queued(this, [this] { editor_.tasks().finish(); }),
               .log =
                   [this](const LogLine& line) {
                       console_->add(line);
                       status_->show_line(line);
                       refreshing_.start();
                   }},
              first_settings(launch, memory_), launch.given),
      files_(editor_, this, remembers_ ? &memory_ : nullptr) {
    for (QTimer* timer : {&refreshing_, &settling_}) timer->setSingleShot(true);
    refreshing_.callOnTimeout(this, [this] { refresh(); });
    settling_.setInterval(350);
    settling_.callOnTimeout(this, [this] { settle(); });
    resize(QSize(1600, 950).boundedTo(screen()->availableSize()));
    setContextMenuPolicy(Qt::NoContextMenu);

    make_file_menu();
    make_edit_menu();
    make_add_menu();
    make_panels();
    make_view_menu();
    make_play_menu();
    make_render_menu();
    make_tool_bar();

    if (remembers_) {
        restoreGeometry(memory_.value("geometry").toByteArray());
        docks_->restoreState(memory_.value("layout", first_layout_).toByteArray(), layout_version);
        recall_preferences(memory_, editor_, canvas().bench().gizmo());
    }
    canvas().setFocus();
    refreshing_.start();
    QTimer::singleShot(0, this, [this, file = launch.file] { files_.start_with(file); });
}

// The panels must go while the editor is still there.
MainWindow::~MainWindow() {
    hide();
    if (QWidget* focused = focusWidget()) focused->clearFocus();
    delete docks_;
    delete status_;
}

ads::CDockWidget* MainWindow::dock(const QString& name, Panel* panel) {
    auto* made = new ads::CDockWidget(name);
    panel->setObjectName(name + " panel");
    made->setWidget(panel, ads::CDockWidget::ForceNoScrollArea);
    made->setMinimumSizeHintMode(ads::CDockWidget::MinimumSizeHintFromContent);
    panels_.push_back(panel);
    // When a tab hides the widget that had the keys, Qt would give them to whichever field comes next.
    connect(made, &ads::CDockWidget::visibilityChanged, panel, [panel](bool shows) {
        if (shows && panel->isVisible()) panel->setFocus();
    });
    return made;
}

void MainWindow::make_panels() {
    using Docks = ads::CDockManager;
    Docks::setConfigFlags(Docks::OpaqueSplitterResize | Docks::XmlCompressionEnabled | Docks::ActiveTabHasCloseButton |
                          Docks::RetainTabSizeWhenCloseButtonHidden | Docks::TabCloseButtonIsToolButton |
                          Docks::DockAreaHasTabsMenuButton | Docks::DockAreaDynamicTabsMenuButtonVisibility |
                          Docks::DisableTabTextEliding | Docks::FloatingContainerHasWidgetTitle);
    docks_ = new Docks(this);
    docks_->setStyleSheet(dock_style());
    // As a plain window, a panel that floats would fall behind this one at the first click.
    connect(docks_, &Docks::floatingWidgetCreated, this, [](QWidget* floating) { floating->setWindowFlag(Qt::Tool); });
    auto* profiler = new Profiler(editor_, [this](bool always) {
        canvas().bench().feed().never_rests = game_->feed().never_rests = always;
        refresh();
    });
    ads::CDockAreaWidget* views =
        docks_->addDockWidget(ads::CenterDockWidgetArea, dock("Scene", scene_ = new SceneView(editor_)));
    docks_->addDockWidgetTabToArea(dock("Game", game_ = new GameView(editor_)), views);
    docks_->addDockWidgetTabToArea(dock("Render", rendered_ = new RenderView(editor_)), views);
    ads::CDockAreaWidget* below = docks_->addDockWidget(
        ads::BottomDockWidgetArea, dock("Assets", assets_ = new Assets(editor_, action_named("Import"))), views);
    docks_->addDockWidgetTabToArea(dock("Console", console_ = new Console(editor_)), below);
    docks_->addDockWidgetTabToArea(dock("Timeline", new Timeline(editor_)), below);
    docks_->addDockWidgetTabToArea(dock("Profiler", profiler), below);
    ads::CDockAreaWidget* left = docks_->addDockWidget(
        ads::LeftDockWidgetArea, dock("Hierarchy", hierarchy_ = new Hierarchy(editor_, add_menu_, edit_menu_)));
    docks_->addDockWidget(ads::BottomDockWidgetArea, dock("History", new Steps(editor_)), left);
    ads::CDockAreaWidget* right =
        docks_->addDockWidget(ads::RightDockWidgetArea, dock("Inspector", new Inspector(editor_)));
    for (ads::CDockAreaWidget* area : {views, below}) area->setCurrentIndex(0);
    for (ads::CDockAreaWidget* area : {views, left}) docks_->setSplitterSizes(area, {7300, 2700});
    docks_->setSplitterSizes(right, {1550, 6150, 2300});
    first_layout_ = docks_->saveState(layout_version);

    setStatusBar(status_ = new StatusBar(editor_, {&canvas().bench().feed(), &game_->feed(), &canvas().inset()}));
    canvas().on_busy = game_->on_busy = [this] { status_->watch(); };
    // Where both views show, the profiler follows the game while that plays.
    const auto follows_game = [this] {
        return game_->isVisible() && (editor_.game() != nullptr || !scene_->isVisible());
    };
    canvas().on_frame = [=, this] { follows_game() ? void() : profiler->take_frame(canvas().bench().feed()); };
    game_->on_frame = [=, this] { follows_game() ? profiler->take_frame(game_->feed()) : void(); };
    assets_->on_place = [this](const std::filesystem::path& file) { place(file); };
    assets_->on_listed = [this] { settling_.start(); };
    files_.on_disk_change = [this] {
        assets_->outdate();
        settle();
    };
}

void MainWindow::raise_dock(const QString& name) {
    ads::CDockWidget* found = docks_->findDockWidget(name);
    found->toggleView(true);
    found->raise();
}

void MainWindow::refresh() {
    follow_play();
    for (Panel* panel : panels_) {
        if (panel->isVisible()) panel->refresh();
    }
    for (const std::function<void()>& update : updates_) update();
    // Qt would take "[*]" in a name for its mark of changes.
    const QString name = qt_text(editor_.document().title()).replace("[*]", "[*][*]");
    setWindowTitle(name + (editor_.document().is_unsaved() ? " *" : "") +
                   (play_ != Editor::Play::stopped ? " (playing)" : "") + " - Candela Studio");
    status_->watch();
    files_.autosave_soon();
    if (play_ != Editor::Play::running || !settling_.isActive()) settling_.start();
}

void MainWindow::follow_play() {
    using enum Editor::Play;
    game_->keep_time();
    const Editor::Play before = std::exchange(play_, editor_.play_state());
    if (play_ == running && (before == stopped || before == starting)) {
        raise_dock("Game");
        game_->setFocus();
    }
    ads::CDockWidget* scene = docks_->findDockWidget("Scene");
    if (play_ == stopped && before != stopped && !scene->isClosed()) {
        scene->raise();
        canvas().setFocus();
    }
}

void MainWindow::settle() {
    editor_.settle();
    files_.follow(assets_->folders());
}

bool MainWindow::is_resting() {
    return !refreshing_.isActive() && !settling_.isActive() && editor_.tasks().is_idle() &&
           !canvas().bench().feed().is_busy() && !canvas().inset().is_busy() && !game_->feed().is_busy();
}

void MainWindow::changeEvent(QEvent* event) {
    if (event->type() == QEvent::WindowStateChange) refreshing_.start();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (editor_.document().is_unsaved() && !may_close_) {
        event->ignore();
        return files_.settle_unsaved([this] {
            may_close_ = true;
            close();
        });
    }
    editor_.stop();
    editor_.autosave().discard();
    if (remembers_) {
        memory_.setValue("geometry", saveGeometry());
        memory_.setValue("layout", docks_->saveState(layout_version));
    }
    // A panel that floats would keep the program running.
    docks_->hideManagerAndFloatingWidgets();
}

}  // namespace candela::studio
