#pragma once

#include <QComboBox>
#include <QDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QSpinBox>

#include "runtime/edit/editor.h"
#include "runtime/edit/pictures.h"
#include "studio/widgets/settings_form.h"

namespace candela::studio {

// Asks what to render, and where to. It keeps the answers for the next time.
class RenderDialog : public QDialog {
public:
    // `then` is given each plan that is agreed to.
    RenderDialog(Editor& editor, QWidget* parent, std::function<void(const Shoot&)> then);

    // `view` is the Scene view's camera.
    void offer(bool sequence, const PlacedCamera& view);

private:
    void change(const std::string& key, const std::string& value);
    [[nodiscard]] Settings settings() const;
    void submit();

    Editor& editor_;
    std::function<void(const Shoot&)> then_;
    std::map<std::string, std::string> chosen_{{"mode", "path"}};
    PlacedCamera view_;
    std::filesystem::path named_for_ = "?";
    QFormLayout* form_;
    QLineEdit* file_ = new QLineEdit;
    QComboBox* cameras_;
    QComboBox* motions_;
    QSpinBox* frames_ = new QSpinBox;
    QSpinBox* rate_ = new QSpinBox;
    SettingsForm* fields_;
};

}  // namespace candela::studio
