#pragma once

#include <QLineEdit>
#include <functional>
#include <optional>

#include "core/fields.h"

namespace candela::studio {

// A number that is typed after a click, or dragged sideways.
class NumberBox : public QLineEdit {
public:
    NumberBox(Range range, bool whole, QString unit = {});

    // With no number, it shows `instead`. It leaves alone what is being typed.
    void show_number(std::optional<double> number, const QString& instead = {});

    std::function<void(std::optional<double>)> on_change;  // Nothing is for "auto".
    std::function<void(bool)> on_drag = [](bool /*begins*/) {};

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void write();
    [[nodiscard]] double step_for(double from) const;

    Range range_;
    bool whole_;
    QString unit_;
    std::optional<double> number_;
    QString instead_;
    std::optional<double> pressed_at_;
    std::optional<double> dragged_from_;
};

}  // namespace candela::studio
