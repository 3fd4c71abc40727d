#include "studio/panels/field_editor.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QMenu>
#include <QPushButton>
#include <QScreen>

#include "studio/look/icons.h"
#include "studio/panels/asset_field.h"
#include "studio/text.h"
#include "studio/widgets/number_box.h"
#include "studio/widgets/parts.h"

namespace candela::studio {
namespace {

const QString mixed = "—";

// What `read` gives of each, if that is the same for all.
template <class Read>
std::optional<std::invoke_result_t<Read, const Value&>> common(const std::vector<Value>& values, const Read& read) {
    const auto is_same = [&](const Value& value) { return read(value) == read(values[0]); };
    return !values.empty() && std::ranges::all_of(values, is_same) ? std::optional(read(values[0])) : std::nullopt;
}

template <class T>
std::optional<T> common(const std::vector<Value>& values) {
    return common(values, [](const Value& value) { return std::get<T>(value); });
}

QColor colour_of(const Numbers& linear) {
    const auto encoded = [&](size_t i) {
        return srgb_from_linear(std::clamp(static_cast<float>(linear[i]), 0.0f, 1.0f));
    };
    return QColor::fromRgbF(encoded(0), encoded(1), encoded(2),
                            linear.size() > 3 ? std::clamp(static_cast<float>(linear[3]), 0.0f, 1.0f) : 1);
}

Numbers numbers_of(const QColor& colour, size_t count) {
    const vec3 linear = linear_from_srgb(vec3(colour.redF(), colour.greenF(), colour.blueF()));
    Numbers numbers = ValueForm<vec4>::to(glm::round(vec4(linear, colour.alphaF()) * 1e4f) / 1e4f);
    numbers.resize(count);
    return numbers;
}

}  // namespace

FieldEditor::FieldEditor(Editor& editor, FieldRef ref) : editor_(editor), ref_(std::move(ref)) {
    const FieldAccess& field = *ref_.field;
    setObjectName(
        qt_text(formatted("{}.{}", ref_.owner == FieldRef::Owner::material ? "material" : ref_.name, field.name)));
    row_in(this, 0, 3);
    if (field.is_asset) {
        auto* button = new AssetField(editor_, ref_);
        layout()->addWidget(button);
        show_ = [button](const Values& values) { button->show_asset(common<std::string>(values)); };
    } else if (std::holds_alternative<bool>(field.initial)) {
        make_switch();
    } else if (std::holds_alternative<std::string>(field.initial)) {
        field.choices.empty() ? make_text() : make_choice();
    } else if (field.is_rotation) {
        make_rotation();
    } else {
        field.range.of == Range::Of::colour ? make_colour() : make_numbers();
    }
}

void FieldEditor::set(const Value& value) {
    change_field(editor_, ref_, [&](const Value& /*old*/) { return value; });
}

void FieldEditor::make_switch() {
    auto* box = new QCheckBox;
    box->setFocusPolicy(Qt::TabFocus);
    layout()->addWidget(box);
    connect(box, &QCheckBox::clicked, this, [this, box] { set(box->checkState() != Qt::Unchecked); });
    show_ = [box](const Values& values) {
        const std::optional<bool> on = common<bool>(values);
        box->setTristate(!on);
        box->setCheckState(!on ? Qt::PartiallyChecked : *on ? Qt::Checked : Qt::Unchecked);
    };
}

void FieldEditor::make_choice() {
    QComboBox* box = choice_box();
    box->setPlaceholderText(mixed);
    layout()->addWidget(box);
    for (const std::string_view choice : ref_.field->choices) box->addItem(as_label(choice), qt_text(choice));
    connect(box, &QComboBox::activated, this, [this, box] { set(text_of(box->currentData().toString())); });
    show_ = [box](const Values& values) {
        box->setCurrentIndex(box->findData(qt_text(common<std::string>(values).value_or(""))));
    };
}

void FieldEditor::make_text() {
    auto* line = new QLineEdit;
    layout()->addWidget(line);
    connect(line, &QLineEdit::editingFinished, this, [this, line] {
        if (line->isModified()) set(text_of(line->text()));
        line->setModified(false);
        line->clearFocus();
    });
    if (ref_.field->name != "title") {
        connect(line->addAction(icon("more"), QLineEdit::TrailingPosition), &QAction::triggered, this, [this, line] {
            auto* menu = new QMenu(this);
            menu->setAttribute(Qt::WA_DeleteOnClose);
            menu->addAction("Default", this, [this] { set(std::string()); });
            for (const std::string& name : suggestions_for(editor_, ref_))
                menu->addAction(as_caption(name), this, [this, name] { set(name); });
            menu->popup(line->mapToGlobal(line->rect().bottomLeft()));
        });
    }
    show_ = [line](const Values& values) {
        const std::optional<std::string> text = common<std::string>(values);
        line->setPlaceholderText(text ? "" : mixed);
        if (!line->isModified() && line->text() != qt_text(text.value_or("")))
            line->setText(qt_text(text.value_or("")));
    };
}

void FieldEditor::make_colour() {
    auto* button = new QPushButton;
    button->setFocusPolicy(Qt::TabFocus);
    layout()->addWidget(button);
    connect(button, &QPushButton::clicked, this, [this] {
        const auto first = std::get<Numbers>(values_of(editor_, ref_).back());
        auto* dialog = new QColorDialog(colour_of(first), window());
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setOption(QColorDialog::ShowAlphaChannel, first.size() > 3);
        dialog->setCurrentColor(colour_of(first));
        connect(dialog, &QColorDialog::currentColorChanged, this,
                [this, count = first.size()](const QColor& colour) { set(numbers_of(colour, count)); });
        connect(dialog, &QDialog::finished, dialog,
                [&editor = editor_](int result) { editor.end_drag(result == QDialog::Accepted); });
        editor_.begin_drag();
        // Beside the field, so that it hides as little of the view as it can.
        dialog->setWindowTitle(as_label(ref_.field->name));
        const QRect screen_area = screen()->availableGeometry();
        const QPoint wanted = mapToGlobal(rect().bottomLeft());
        const QSize extent = dialog->sizeHint() + QSize(8, 32);
        dialog->move(std::min(wanted.x(), screen_area.right() - extent.width()),
                     std::min(wanted.y(), screen_area.bottom() - extent.height()));
        dialog->open();
    });
    show_ = [button](const Values& values) {
        const std::optional<Numbers> linear = common<Numbers>(values);
        const QColor colour = linear ? colour_of(*linear) : colours::well;
        if (button->text() == (linear ? colour.name() : mixed)) return;
        button->setText(linear ? colour.name() : mixed);
        button->setStyleSheet(
            QString("QPushButton { background: %1; color: %2; border: none; border-radius: 3px; padding: 3px; }")
                .arg(colour.name(), qGray(colour.rgb()) > 130 ? "#202020" : "#e8e8e8"));
    };
}

void FieldEditor::make_numbers() {
    const FieldAccess& field = *ref_.field;
    const auto* list = std::get_if<Numbers>(&field.initial);
    const bool is_angle = field.range.of == Range::Of::radians;
    const double unit = is_angle ? glm::degrees(1.0) : 1;
    std::vector<NumberBox*> boxes(list != nullptr ? list->size() : 1);
    for (size_t i = 0; i < boxes.size(); ++i) {
        NumberBox* box = boxes[i] =
            new NumberBox({field.range.low * unit, field.range.high * unit}, field.is_whole, is_angle ? "°" : "");
        if (boxes.size() == 3) box->setProperty("axis", static_cast<int>(i));
        layout()->addWidget(box);
        box->on_drag = [this](bool begins) { begins ? editor_.begin_drag() : editor_.end_drag(true); };
        box->on_change = [this, i, unit](std::optional<double> number) {
            if (!number) return ref_.field->initial == Value() ? set(Value()) : void();
            change_field(editor_, ref_, [&](Value value) {
                auto* numbers = std::get_if<Numbers>(&value);
                if (numbers == nullptr) return Value(*number / unit);
                numbers->at(i) = *number;
                return value;
            });
        };
    }
    show_ = [boxes, unit](const Values& values) {
        for (size_t i = 0; i < boxes.size(); ++i) {
            const auto part = common(values, [&](const Value& value) {
                return std::holds_alternative<Numbers>(value) ? Value(std::get<Numbers>(value)[i]) : value;
            });
            const double* number = part ? std::get_if<double>(&*part) : nullptr;
            boxes[i]->show_number(number != nullptr ? std::optional(*number * unit) : std::nullopt,
                                  part ? "auto" : mixed);
        }
    };
}

void FieldEditor::make_rotation() {
    const auto angles = [this](const Value& value) {
        return value == typed_rotation_.first ? typed_rotation_.second : angles_of(ValueForm<dquat>::from(value, {}));
    };
    std::array<NumberBox*, 3> boxes{};
    for (int i = 0; i < 3; ++i) {
        NumberBox* box = boxes[i] = new NumberBox({-1e6, 1e6}, false, "°");
        box->setProperty("axis", i);
        layout()->addWidget(box);
        box->on_drag = [this](bool begins) { begins ? editor_.begin_drag() : editor_.end_drag(true); };
        box->on_change = [this, i, angles](std::optional<double> number) {
            if (!number) return;
            change_field(editor_, ref_, [&](const Value& old) {
                dvec3 wanted = angles(old);
                wanted[i] = *number;
                typed_rotation_ = {ValueForm<dquat>::to(rotation_by(wanted)), wanted};
                return typed_rotation_.first;
            });
        };
    }
    show_ = [boxes, angles](const Values& values) {
        for (int i = 0; i < 3; ++i)
            boxes[i]->show_number(
                common(values, [&](const Value& value) { return std::round(angles(value)[i] * 100) / 100; }), mixed);
    };
}

}  // namespace candela::studio
