#pragma once

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QToolButton>
#include <functional>

namespace candela::studio {

// With no margins and no spacing, unless they are given.
QBoxLayout* row_in(QWidget* owner, int margin = 0, int spacing = 0);
QBoxLayout* column_in(QWidget* owner, int margin = 0, int spacing = 0);

// Its text is never read as markup.
QLabel* plain_label(const QString& text = {}, bool faint = false);

QToolButton* icon_button(std::string_view icon_name, const QString& tip, const std::function<void()>& act);

// The wheel scrolls past it, and its longest choice doesn't widen a panel.
QComboBox* choice_box();

// It goes into `owner`, and its tool tip gives its shortcut.
QAction* add_action(QWidget* owner, const QString& text, std::string_view icon_name, const QKeySequence& keys,
                    const std::function<void()>& act);

}  // namespace candela::studio
