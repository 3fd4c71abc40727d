#pragma once

#include <QMessageBox>
#include <filesystem>
#include <functional>

#include "runtime/edit/editor.h"

namespace candela::studio {

// None of these waits: the answer comes to a function.
struct Answer {
    QString text;
    QMessageBox::ButtonRole role;
    std::function<void()> act;
};

// The first answer is the default.
void ask(QWidget* parent, const QString& question, const std::vector<Answer>& answers);
void tell(QWidget* parent, std::string_view message);

// As Editor::succeeded(), for an error that the person is waiting to hear of.
template <class T>
bool succeeded_or_told(const Editor& editor, QWidget* parent, const Result<T>& result) {
    if (!result && result.error().kind != Error::Kind::cancelled) tell(parent, result.error().message);
    return editor.succeeded(result);
}

struct FileWanted {
    enum class Use : uint8_t { open, save };

    Use use;
    QString title;
    std::filesystem::path start;
    QString filter;
    QString suffix;  // For a name that is typed with none.
};

void choose_file(QWidget* parent, const FileWanted& wanted,
                 const std::function<void(const std::filesystem::path&)>& then);

inline const QString model_patterns = "*.gltf *.glb *.obj *.stl *.ply *.fbx *.dae *.3mf";

}  // namespace candela::studio
