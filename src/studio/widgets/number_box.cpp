#include "studio/widgets/number_box.h"

#include <QKeyEvent>
#include <QRegularExpression>
#include <QToolTip>

#include "core/text.h"
#include "studio/text.h"

namespace candela::studio {

NumberBox::NumberBox(Range range, bool whole, QString unit) : range_(range), whole_(whole), unit_(std::move(unit)) {
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::SizeHorCursor);
    setMinimumWidth(36);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void NumberBox::show_number(std::optional<double> number, const QString& instead) {
    number_ = number;
    instead_ = instead;
    if (!isModified()) write();
}

void NumberBox::write() {
    QString shown = instead_;
    if (number_ && std::isinf(*number_)) {
        shown = "∞";
    } else if (number_) {
        // A small number keeps its digits, unless it is only rounding.
        const bool is_small = std::abs(*number_) < 0.1 && std::abs(*number_) > 1e-12;
        shown = (is_small ? QString::number(*number_, 'g', 3)
                          : QString::number(std::round(*number_ * 1000) / 1000 + 0.0, 'g', 15)) +
                unit_;
    }
    if (shown == text() && !isModified()) return;
    setText(shown);
    hasFocus() ? selectAll() : setCursorPosition(0);
}

// For each point that the pointer moves.
double NumberBox::step_for(double from) const {
    if (whole_) return 0.1;
    if (unit_ == "°") return 0.5;
    return range_.high - range_.low <= 10 ? 0.005
                                          : std::pow(10, std::floor(std::log10(std::max(std::abs(from), 1.0))) - 2);
}

void NumberBox::mousePressEvent(QMouseEvent* event) {
    if (hasFocus()) return QLineEdit::mousePressEvent(event);
    if (event->button() == Qt::LeftButton) pressed_at_ = event->position().x();
}

void NumberBox::mouseMoveEvent(QMouseEvent* event) {
    if (!pressed_at_) return QLineEdit::mouseMoveEvent(event);
    const double moved = event->position().x() - *pressed_at_;
    if (!dragged_from_) {
        if (std::abs(moved) < 4 || !number_ || std::isinf(*number_)) return;
        dragged_from_ = number_;
        on_drag(true);
    }
    const double per_unit = (event->modifiers().testFlag(Qt::ShiftModifier) ? 10 : 1) / step_for(*dragged_from_);
    const double wanted = std::round(*dragged_from_ * per_unit + moved) / per_unit;
    on_change(std::clamp(whole_ ? std::round(wanted) : wanted, range_.low, range_.high));
}

void NumberBox::mouseReleaseEvent(QMouseEvent* event) {
    if (hasFocus()) QLineEdit::mouseReleaseEvent(event);
    if (!std::exchange(pressed_at_, std::nullopt)) return;
    if (std::exchange(dragged_from_, std::nullopt)) return on_drag(false);
    setFocus(Qt::TabFocusReason);
}

void NumberBox::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) write();
    if (event->key() == Qt::Key_Escape || event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        return clearFocus();
    QLineEdit::keyPressEvent(event);
}

void NumberBox::focusOutEvent(QFocusEvent* event) {
    QLineEdit::focusOutEvent(event);
    if (!isModified() || event->reason() == Qt::PopupFocusReason) return;
    // A comma is taken for the decimal point, unless it may be between thousands.
    QString typed = text().remove(unit_).trimmed();
    if (!typed.contains(QRegularExpression(R"(^-?[1-9]\d{0,2},\d{3}$)"))) typed.replace(',', '.');
    write();
    if (typed == "auto" || typed.isEmpty()) return on_change(std::nullopt);
    const std::optional<double> number = typed == "inf" || typed == "∞" ? INFINITY : parse_number(text_of(typed));
    if (number) return on_change(number);
    QToolTip::showText(mapToGlobal(rect().bottomLeft()), as_tip(text_of(typed) + " is not a number such as 1250.5"),
                       this);
}

}  // namespace candela::studio
