#pragma once

#include <QMainWindow>
#include <QSettings>

#include <DockManager.h>

#include "studio/panels/assets.h"
#include "studio/panels/console.h"
#include "studio/panels/hierarchy.h"
#include "studio/panels/profiler.h"
#include "studio/views/game_view.h"
#include "studio/views/render_view.h"
#include "studio/views/scene_view.h"
#include "studio/window/files.h"
#include "studio/window/render_dialog.h"
#include "studio/window/status_bar.h"

namespace candela::studio {

struct Launch {
    std::filesystem::path file;
    Settings settings{.mode = Mode::raster};
    std::set<std::string> given{"mode"};
    bool remembers = true;  // Its layout, its settings and unsaved work.
};

class MainWindow : public QMainWindow {
public:
    explicit MainWindow(const Launch& launch);
    MainWindow(const MainWindow&) = delete;
    MainWindow& operator=(const MainWindow&) = delete;
    ~MainWindow() override;

    Editor& editor() { return editor_; }
    SceneCanvas& canvas() { return scene_->canvas(); }
    ViewFeed& game_feed() { return game_->feed(); }
    // Nothing is being drawn, loaded or baked, or is about to be.
    bool is_resting();

protected:
    void closeEvent(QCloseEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    // main_window.cpp
    void make_panels();
    ads::CDockWidget* dock(const QString& name, Panel* panel);
    void raise_dock(const QString& name);
    void refresh();
    void follow_play();
    void settle();

    // menus.cpp
    void make_file_menu();
    void make_edit_menu();
    void make_add_menu();
    void make_view_menu();
    void make_play_menu();
    void make_render_menu();
    void make_tool_bar();
    void enable_when(QAction* action, std::function<bool()> condition);
    QAction* action_named(const QString& name) { return findChild<QAction*>(name); }
    void place(const std::filesystem::path& file);
    void render_to_file(const Shoot& plan);

    // Raise it when the docks change, so that an older layout is not used.
    static constexpr int layout_version = 1;

    bool remembers_;
    QSettings memory_{QSettings::IniFormat, QSettings::UserScope, "candela", "studio"};
    QTimer refreshing_;
    QTimer settling_;
    Editor editor_;
    Files files_;
    std::vector<std::function<void()>> updates_;
    Editor::Play play_ = Editor::Play::stopped;
    bool may_close_ = false;

    ads::CDockManager* docks_ = nullptr;
    QByteArray first_layout_;
    std::vector<Panel*> panels_;
    QMenu* edit_menu_ = nullptr;
    QMenu* add_menu_ = nullptr;
    SceneView* scene_ = nullptr;
    GameView* game_ = nullptr;
    RenderView* rendered_ = nullptr;
    Hierarchy* hierarchy_ = nullptr;
    Assets* assets_ = nullptr;
    Console* console_ = nullptr;
    StatusBar* status_ = nullptr;
    RenderDialog* render_dialog_ = nullptr;
};

}  // namespace candela::studio
