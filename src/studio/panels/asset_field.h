#pragma once

#include <QPushButton>

#include "runtime/edit/edits.h"
#include "runtime/edit/project_files.h"

namespace candela::studio {

// A button that names a field's asset, and offers others. A file can be dropped on it.
class AssetField : public QPushButton {
public:
    AssetField(Editor& editor, FieldRef ref);

    // Nothing is for several.
    void show_asset(const std::optional<std::string>& id);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void fill_menu();
    void write_script();

    Editor& editor_;
    FieldRef ref_;
    FileKind kind_;
    std::filesystem::path file_;
};

// In the program that the desktop has for it.
void open_elsewhere(const std::filesystem::path& file);

}  // namespace candela::studio
