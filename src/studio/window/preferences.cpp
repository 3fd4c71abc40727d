#include "studio/window/preferences.h"

#include <QCheckBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>

#include "studio/text.h"
#include "studio/widgets/number_box.h"
#include "studio/widgets/parts.h"
#include "studio/widgets/settings_form.h"

namespace candela::studio {
namespace {

struct SnapStep {
    const char* key;
    const char* label;
    const char* unit;
    double Gizmo::Steps::* member;
};

constexpr std::array snap_steps{SnapStep{"snap/metres", "Snap moves to", " m", &Gizmo::Steps::metres},
                                SnapStep{"snap/degrees", "Snap turns to", "°", &Gizmo::Steps::degrees},
                                SnapStep{"snap/factor", "Snap scales to", "", &Gizmo::Steps::factor}};

double as_step(double number) { return number > 0 ? std::clamp(number, 1e-6, 1e6) : 1; }

}  // namespace

void recall_preferences(const QSettings& memory, Settings& settings, const std::set<std::string>& given) {
    for (const char* key : {"navigation.zoom", "navigation.speed", "device"}) {
        if (memory.contains(key) && !given.contains(key))
            std::ignore = set_setting(settings, key, text_of(memory.value(key).toString()));
    }
}

void recall_preferences(const QSettings& memory, Editor& editor, Gizmo& gizmo) {
    for (const SnapStep& step : snap_steps)
        gizmo.steps.*step.member = as_step(memory.value(step.key, gizmo.steps.*step.member).toDouble());
    editor.bakes_unasked = memory.value("bakes_unasked", true).toBool();
}

void offer_preferences(QSettings& memory, Editor& editor, Gizmo& gizmo, QWidget* window) {
    auto* dialog = new QDialog(window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Settings");
    dialog->setMinimumWidth(360);
    auto* fields = new SettingsForm(
        {"navigation.", "device"}, [&memory, &editor, dialog](const std::string& key, const std::string& value) {
            Settings shown = editor.settings();
            if (editor.succeeded(set_setting(shown, key, value))) {
                memory.setValue(key, qt_text(value));
                key == "device" ? editor.log(LogLine::Level::note, "The device changes when the studio next starts.")
                                : editor.set_setting(key, value);
            }
            dynamic_cast<SettingsForm*>(dialog->layout()->itemAt(0)->widget())->show_settings(shown);
        });
    fields->show_settings(editor.settings());

    auto* form = qobject_cast<QFormLayout*>(fields->layout());
    for (const SnapStep& step : snap_steps) {
        auto* box = new NumberBox({1e-3, 1e3}, false, step.unit);
        box->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        box->show_number(gizmo.steps.*step.member);
        box->on_change = [&memory, &gizmo, step, box](std::optional<double> number) {
            box->show_number(gizmo.steps.*step.member = as_step(number.value_or(Gizmo::Steps().*step.member)));
            memory.setValue(step.key, gizmo.steps.*step.member);
        };
        form->addRow(step.label, box);
    }
    auto* bakes = new QCheckBox("Bake the light after each edit");
    bakes->setChecked(editor.bakes_unasked);
    QObject::connect(bakes, &QCheckBox::toggled, dialog,
                     [&memory, &editor](bool on) { memory.setValue("bakes_unasked", editor.bakes_unasked = on); });
    form->addRow(bakes);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QBoxLayout* column = column_in(dialog, 14, 12);
    column->addWidget(fields);
    column->addWidget(buttons);
    dialog->open();
}

}  // namespace candela::studio
