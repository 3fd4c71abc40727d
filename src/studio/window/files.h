#pragma once

#include <QFileSystemWatcher>
#include <QSettings>
#include <QTimer>
#include <QWidget>

#include "runtime/edit/filing.h"

namespace candela::studio {

// The questions around opening and saving, and the watch on the scene's files.
class Files {
public:
    // `memory` keeps the recent files. With none, nothing is kept, unsaved work included.
    Files(Editor& editor, QWidget* window, QSettings* memory);

    // An empty path is for a new scene. It first offers what a crash left.
    void start_with(const std::filesystem::path& path);

    // These ask first about unsaved work.
    void start_new();
    void open(const std::filesystem::path& path);
    void choose_and_open();
    void settle_unsaved(const std::function<void()>& then);

    void save(const std::function<void()>& then = [] {});
    void save_as(const std::function<void()>& then = [] {});

    // After edits: it watches what the scene now uses, and `folders`.
    void follow(std::set<std::filesystem::path> folders);

    // After any change. It must not wait for a pause in those, since a timeline that plays leaves none.
    void autosave_soon();

    [[nodiscard]] QStringList recent() const;

    std::function<void()> on_disk_change = [] {};

private:
    void write(const std::filesystem::path& path, const std::function<void()>& then);
    void note_opened(const Result<>& result);
    void look_at_disk();

    Editor& editor_;
    QWidget* window_;
    QSettings* memory_;
    QFileSystemWatcher watcher_;
    QTimer calm_;
    QTimer autosave_;
    Digest asked_about_;
};

}  // namespace candela::studio
