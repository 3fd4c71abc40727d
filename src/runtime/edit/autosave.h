#pragma once

// Copies of unsaved work, in $XDG_STATE_HOME/candela/autosave. These functions throw Failure.

#include "runtime/edit/document.h"

namespace candela {

// One editor's copy. It is locked while this lives, so one that is not locked was left by a crash.
class Autosave {
public:
    Autosave() = default;
    Autosave(const Autosave&) = delete;
    Autosave& operator=(const Autosave&) = delete;
    ~Autosave() { unlock(); }

    // It does nothing where the document is as it was the last time.
    void keep(Document& document);
    void discard();

private:
    void unlock();

    std::filesystem::path path_;
    int lock_ = -1;
    std::optional<uint64_t> state_;
};

struct LeftWork {
    std::filesystem::path copy;
    std::filesystem::path origin;
    std::string hash_on_disk;
};

// The newest that a crash left of a file or, with no file, of any.
std::optional<LeftWork> find_left_work(const std::filesystem::path& origin);
std::unique_ptr<Document> recover(const LeftWork& work);
void discard(const LeftWork& work);

}  // namespace candela
