#include "studio/window/files.h"

#include "io/scene/scene_file.h"
#include "runtime/file_watch.h"
#include "studio/text.h"
#include "studio/widgets/dialogs.h"

namespace candela::studio {
namespace {

namespace fs = std::filesystem;

constexpr int most_recent = 10;

// A large scene takes a moment to write, and so is written less often.
int autosave_delay_ms(const Scene& scene) { return 3000 + static_cast<int>(scene.size() / 2); }

}  // namespace

Files::Files(Editor& editor, QWidget* window, QSettings* memory) : editor_(editor), window_(window), memory_(memory) {
    for (QTimer* timer : {&calm_, &autosave_}) timer->setSingleShot(true);
    calm_.setInterval(300);
    calm_.callOnTimeout([this] { look_at_disk(); });
    autosave_.callOnTimeout([this] {
        if (!editor_.is_dragging())
            std::ignore = editor_.succeeded(guarded([&] { editor_.autosave().keep(editor_.document()); }, "Autosave"));
    });
    QObject::connect(&watcher_, &QFileSystemWatcher::fileChanged, &calm_, qOverload<>(&QTimer::start));
    QObject::connect(&watcher_, &QFileSystemWatcher::directoryChanged, &calm_, qOverload<>(&QTimer::start));
}

QStringList Files::recent() const {
    return memory_ != nullptr ? memory_->value("recent").toStringList() : QStringList();
}

void Files::note_opened(const Result<>& result) {
    if (!succeeded_or_told(editor_, window_, result) || memory_ == nullptr || editor_.document().origin.empty()) return;
    QStringList files = recent();
    files.prepend(qt_path(editor_.document().origin));
    files.removeDuplicates();
    memory_->setValue("recent", files.mid(0, most_recent));
}

void Files::start_with(const fs::path& path) {
    const auto opened = [this](const Result<>& result) { note_opened(result); };
    const auto plainly = [this, path, opened] {
        if (!path.empty()) open_in(editor_, path, opened);
    };
    const std::optional<LeftWork> work =
        memory_ != nullptr ? guarded([&] { return find_left_work(path); }).value_or(std::nullopt) : std::nullopt;
    if (!work) return plainly();
    ask(window_,
        QString("The studio closed with unsaved changes to %1.")
            .arg(work->origin.empty() ? "a new scene" : qt_path(work->origin)),
        {{"Recover", QMessageBox::AcceptRole, [this, left = *work, opened] { recover_in(editor_, left, opened); }},
         {"Discard", QMessageBox::DestructiveRole,
          [left = *work, plainly] {
              discard(left);
              plainly();
          }},
         {"Not Now", QMessageBox::RejectRole, plainly}});
}

void Files::settle_unsaved(const std::function<void()>& then) {
    if (!editor_.document().is_unsaved()) return then();
    ask(window_, QString("Save the changes to %1?").arg(qt_text(editor_.document().title())),
        {{"Save", QMessageBox::AcceptRole, [this, then] { save(then); }},
         {"Don't Save", QMessageBox::DestructiveRole, then},
         {"Cancel", QMessageBox::RejectRole}});
}

void Files::start_new() {
    settle_unsaved([this] { editor_.replace_document(new_document()); });
}

void Files::open(const fs::path& path) {
    settle_unsaved([this, path] { start_with(path); });
}

void Files::choose_and_open() {
    choose_file(window_,
                {FileWanted::Use::open, "Open", editor_.document().project(),
                 "Scenes and models (*.candela " + model_patterns + ")"},
                [this](const fs::path& path) { open(path); });
}

void Files::write(const fs::path& path, const std::function<void()>& then) {
    save_in(editor_, path, [this, path, then](const Result<>& result) {
        note_opened(result);
        if (!result) return;
        editor_.log(LogLine::Level::note, "Saved " + path.string());
        then();
    });
}

void Files::save(const std::function<void()>& then) {
    const fs::path path = editor_.document().path();
    if (path.empty()) return save_as(then);
    if (!editor_.document().is_changed_on_disk()) return write(path, then);
    ask(window_,
        QString("%1 has been changed by another program. Saving over it loses those changes.")
            .arg(qt_path(path.filename())),
        {{"Save As…", QMessageBox::AcceptRole, [this, then] { save_as(then); }},
         {"Overwrite", QMessageBox::DestructiveRole, [this, path, then] { write(path, then); }},
         {"Cancel", QMessageBox::RejectRole}});
}

void Files::save_as(const std::function<void()>& then) {
    fs::path start = editor_.document().origin.empty() ? "scene" : editor_.document().origin;
    choose_file(window_,
                {FileWanted::Use::save, "Save As", start.replace_extension(".candela"), "Candela scenes (*.candela)",
                 "candela"},
                [this, then](const fs::path& path) {
                    if (is_scene_file(path)) return write(path, then);
                    tell(window_, path.filename().string() + " can't hold a scene. A scene's name ends in .candela.");
                });
}

void Files::follow(std::set<fs::path> folders) {
    std::vector<fs::path> files = asset_files(editor_);
    if (!editor_.document().origin.empty()) files.push_back(editor_.document().origin);
    // A file that is saved by renaming another over it shows only in its folder.
    for (const fs::path& file : files) folders.insert({file, file.parent_path()});
    for (const QString& watched : watcher_.files() + watcher_.directories()) {
        if (folders.erase(path_of(watched)) == 0) watcher_.removePath(watched);
    }
    for (const fs::path& path : folders) {
        if (std::error_code error; fs::exists(path, error)) watcher_.addPath(qt_path(path));
    }
    refresh_assets(editor_);
}

void Files::autosave_soon() {
    if (memory_ != nullptr && !autosave_.isActive()) autosave_.start(autosave_delay_ms(editor_.document().scene));
}

void Files::look_at_disk() {
    on_disk_change();
    const fs::path path = editor_.document().path();
    const Digest stamp = stamp_of({&path, 1});
    if (std::exchange(asked_about_, stamp) == stamp || !editor_.document().is_changed_on_disk()) return;
    const Answer reload{"Reload", QMessageBox::DestructiveRole, [this, path] {
                            open_in(editor_, path, [this](const Result<>& result) { note_opened(result); });
                        }};
    const Answer keep{"Keep Mine", QMessageBox::RejectRole};
    const bool loses = editor_.document().is_unsaved();
    ask(window_,
        QString("%1 has been changed by another program.%2")
            .arg(qt_path(path.filename()), loses ? " Reloading it loses your unsaved changes." : ""),
        loses ? std::vector{keep, reload} : std::vector{reload, keep});
}

}  // namespace candela::studio
