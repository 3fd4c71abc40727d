#include "studio/window/render_dialog.h"

#include <QDialogButtonBox>
#include <QPushButton>

#include "engine/camera.h"
#include "engine/open_model.h"
#include "engine/outputs.h"
#include "scene/appearance.h"
#include "studio/text.h"
#include "studio/widgets/dialogs.h"
#include "studio/widgets/parts.h"

namespace candela::studio {

RenderDialog::RenderDialog(Editor& editor, QWidget* parent, std::function<void(const Shoot&)> then)
    : QDialog(parent),
      editor_(editor),
      then_(std::move(then)),
      cameras_(choice_box()),
      motions_(choice_box()),
      fields_(new SettingsForm({"resolution", "mode", "quality", "samples", "denoise", "background"},
                               [this](const std::string& key, const std::string& value) { change(key, value); })) {
    setMinimumWidth(480);
    file_->setObjectName("file");
    QBoxLayout* place = row_in(nullptr, 0, 4);
    place->addWidget(file_);
    place->addWidget(icon_button("open", "Choose the file", [this] {
        choose_file(
            this,
            {FileWanted::Use::save, "Render to", path_of(file_->text()), "Pictures (*.png *.jpg *.webp *.exr)", "png"},
            [this](const std::filesystem::path& path) { file_->setText(qt_path(path)); });
    }));
    motions_->addItems({"Animation", "Turntable"});
    connect(motions_, &QComboBox::activated, this, [this](int index) { cameras_->setEnabled(index == 0); });
    frames_->setObjectName("frames");
    frames_->setRange(1, 100'000);
    rate_->setRange(1, 240);
    rate_->setValue(24);

    form_ = qobject_cast<QFormLayout*>(fields_->layout());
    form_->insertRow(0, "File", place);
    form_->insertRow(1, "Camera", cameras_);
    form_->addRow("Motion", motions_);
    form_->addRow("Frames", frames_);
    form_->addRow("Frames a second", rate_);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton("Render", QDialogButtonBox::AcceptRole)->setDefault(true);
    connect(buttons, &QDialogButtonBox::accepted, this, [this] { submit(); });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    QBoxLayout* column = column_in(this, 14, 12);
    column->addWidget(fields_);
    column->addWidget(buttons);
    for (int row = 1; row < form_->rowCount(); ++row) {
        const auto field = [&](int at) {
            return at == 0 ? file_ : form_->itemAt(at, QFormLayout::FieldRole)->widget();
        };
        setTabOrder(field(row - 1), field(row));
    }
}

// The switches of the views are no part of a render.
Settings RenderDialog::settings() const {
    Settings all = settings_for(editor_.scene(), {.device = editor_.settings().device}, {});
    for (const auto& [key, value] : chosen_) value_or_fail(set_setting(all, key, value));
    return all;
}

void RenderDialog::change(const std::string& key, const std::string& value) {
    Settings trial;
    const Result<> taken = set_setting(trial, key, value);
    taken ? void(chosen_[key] = value) : tell(this, taken.error().at(key).message);
    fields_->show_settings(settings());
}

void RenderDialog::offer(bool sequence, const PlacedCamera& view) {
    view_ = view;
    setWindowTitle(sequence ? "Render Sequence" : "Render Picture");
    for (QWidget* row : std::array<QWidget*, 3>{motions_, frames_, rate_}) form_->setRowVisible(row, sequence);
    const Document& document = editor_.document();
    if (std::exchange(named_for_, document.origin) != document.origin) {
        const std::string stem = document.origin.empty() ? "picture" : document.origin.stem().string();
        file_->setText(qt_path(std::filesystem::absolute(document.project() / "renders" / (stem + ".png"))));
        const double seconds = playing_duration(editor_.scene());
        frames_->setValue(static_cast<int>(std::ceil(rate_->value() * (seconds > 0 ? std::min(seconds, 1e3) : 4))));
        motions_->setCurrentIndex(seconds > 0 ? 0 : 1);
    }
    const QString before = cameras_->currentText();
    cameras_->clear();
    for (const PlacedCamera& camera : editor_.snapshot().cameras)
        cameras_->addItem(qt_text(name_of(camera)), cameras_->count());
    cameras_->addItem("As the Scene view sees it");
    cameras_->setCurrentText(before);
    cameras_->setEnabled(!sequence || motions_->currentIndex() == 0);
    fields_->show_settings(settings());
    adjustSize();
    open();
    file_->setFocus();
    file_->selectAll();
}

void RenderDialog::submit() {
    Shoot plan{editor_.document().project() / path_of(file_->text().trimmed()), settings()};
    if (motions_->isVisible()) {
        plan.series.fps = rate_->value();
        motions_->currentIndex() == 0 ? void(plan.series.duration = frames_->value() / *plan.series.fps)
                                      : void(plan.series.turntable = frames_->value());
    }
    if (cameras_->isEnabled())
        cameras_->currentData().isValid() ? void(plan.camera_number = cameras_->currentIndex())
                                          : void(plan.camera = view_);
    if (const Result<Colours> fits = colours_for({plan.path}, plan.settings); !fits)
        return tell(this, fits.error().message);
    const auto go = [this, plan] {
        accept();
        then_(plan);
    };
    const std::filesystem::path first = plan.series.any() ? frame_path(plan.path, 0) : plan.path;
    if (std::error_code error; !std::filesystem::exists(first, error)) return go();
    ask(this, QString("%1 is there already.").arg(qt_path(first.filename())),
        {{"Replace", QMessageBox::AcceptRole, go}, {"Cancel", QMessageBox::RejectRole}});
}

}  // namespace candela::studio
