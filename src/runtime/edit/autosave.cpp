#include "runtime/edit/autosave.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "io/file.h"
#include "io/scene/scene_file.h"
#include "runtime/edit/project_files.h"

namespace candela {
namespace {

namespace fs = std::filesystem;

fs::path autosave_folder() {
    const fs::path folder = user_folder("XDG_STATE_HOME", ".local/state");
    if (folder.empty()) fail("there is no home folder to keep unsaved work in");
    return folder / "autosave";
}

// It has the hash of the scene's file on its first line, and then that file's path.
fs::path note_of(fs::path copy) { return copy.replace_extension(".origin"); }

// A descriptor that holds the lock, or -1.
int lock_note(const fs::path& copy) {
    const int descriptor = open(note_of(copy).c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0 || flock(descriptor, LOCK_EX | LOCK_NB) == 0) return descriptor;
    close(descriptor);
    return -1;
}

}  // namespace

void Autosave::keep(Document& document) {
    if (!document.is_unsaved()) return discard();
    if (state_ == document.history.state()) return;
    if (path_.empty()) {
        const fs::path path = autosave_folder() / (document.scene.new_id(16) + ".candela");
        value_or_fail(write_file(note_of(path), as_bytes(document.hash_on_disk + "\n" + document.origin.string())));
        lock_ = lock_note(path_ = path);
    }
    value_or_fail(write_file(path_, as_bytes(encode_scene(document.scene, AssetPaths::absolute))));
    state_ = document.history.state();
}

void Autosave::discard() {
    if (!path_.empty()) candela::discard({std::exchange(path_, {})});
    state_.reset();
    unlock();
}

void Autosave::unlock() {
    if (lock_ >= 0) close(std::exchange(lock_, -1));
}

std::optional<LeftWork> find_left_work(const fs::path& origin) {
    std::optional<LeftWork> newest;
    std::error_code none;
    for (const fs::path& copy : fs::directory_iterator(autosave_folder(), none)) {
        const int lock = is_scene_file(copy) ? lock_note(copy) : -1;
        if (lock < 0) continue;
        close(lock);
        const MappedFile file(note_of(copy));
        const std::string_view note = as_text(file.bytes());
        const LeftWork work{copy, note.substr(note.find('\n') + 1), std::string(note.substr(0, note.find('\n')))};
        if (!origin.empty() && work.origin != fs::weakly_canonical(fs::absolute(origin))) continue;
        if (!newest || fs::last_write_time(copy) > fs::last_write_time(newest->copy)) newest = work;
    }
    return newest;
}

std::unique_ptr<Document> recover(const LeftWork& work) {
    const MappedFile file(work.copy);
    OpenedScene opened = read_detached(as_text(file.bytes()), work.origin.parent_path());
    auto document = std::make_unique<Document>(std::move(opened.scene));
    document->origin = work.origin;
    document->hash_on_disk = work.hash_on_disk;
    document->saved_state.reset();
    document->warnings = opened.faults;
    return document;
}

void discard(const LeftWork& work) {
    std::error_code ignored;
    for (const fs::path& file : {work.copy, note_of(work.copy)}) fs::remove(file, ignored);
}

}  // namespace candela
