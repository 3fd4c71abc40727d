#include "studio/widgets/settings_form.h"

#include <QFormLayout>
#include <QLineEdit>

#include "scene/quality.h"
#include "studio/text.h"
#include "studio/widgets/parts.h"

namespace candela::studio {

SettingsForm::SettingsForm(const std::vector<std::string_view>& keys, const Change& change) {
    auto* form = new QFormLayout(this);
    form->setContentsMargins(0, 0, 0, 0);
    form->setVerticalSpacing(4);
    Settings any;
    const std::vector<BoundField> fields = bind_settings(any);
    const auto add = [&](const BoundField& field) {
        QWidget*& made = editors_[field.key];
        if (field.choices.empty()) {
            auto* line = new QLineEdit;
            connect(line, &QLineEdit::editingFinished, this, [this, line, change, key = field.key] {
                if (!line->isModified()) return;
                line->setModified(false);
                shown_.reset();
                change(key, line->text().trimmed().isEmpty() ? "auto" : text_of(line->text().trimmed()));
            });
            made = line;
        } else {
            QComboBox* box = choice_box();
            for (const std::string_view choice : field.choices) box->addItem(qt_text(choice), qt_text(choice));
            connect(box, &QComboBox::activated, this,
                    [box, change, key = field.key] { change(key, text_of(box->currentData().toString())); });
            made = box;
        }
        made->setObjectName(qt_text(field.key));
        QLabel* label = plain_label(as_label(field.key.substr(field.key.find('.') + 1)));
        for (QWidget* part : std::array<QWidget*, 2>{label, made})
            part->setToolTip(as_tip(formatted("{}\nIt takes {}.", field.help, field.form)));
        form->addRow(label, made);
    };
    for (const std::string_view key : keys) {
        for (const BoundField& field : fields) {
            if (key.ends_with('.') ? field.key.starts_with(key) : field.key == key) add(field);
        }
    }
}

void SettingsForm::show_settings(const Settings& settings) {
    if (shown_ == settings) return;
    QualityLevel level = quality_level(settings);
    std::vector<BoundField> chosen;
    bind_fields(level.raster, chosen, "raster.");
    for (const BoundField& field : bind_settings(shown_.emplace(settings))) {
        if (!editors_.contains(field.key)) continue;
        const QString value = qt_text(field.get());
        const auto now = std::ranges::find(chosen, field.key, &BoundField::key);
        const QString automatic =
            now != chosen.end() && value == "auto" ? qt_text(formatted("auto ({})", now->get())) : "auto";
        if (auto* box = qobject_cast<QComboBox*>(editors_[field.key])) {
            box->setItemText(box->findData("auto"), automatic);
            box->setCurrentIndex(box->findData(value));
        } else if (auto* line = qobject_cast<QLineEdit*>(editors_[field.key]); !line->isModified()) {
            line->setPlaceholderText(automatic);
            // A float's last digits are only its rounding.
            line->setText(value == "auto" ? QString() : field.range ? QString::number(value.toDouble()) : value);
        }
    }
}

}  // namespace candela::studio
