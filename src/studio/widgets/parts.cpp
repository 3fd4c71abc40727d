#include "studio/widgets/parts.h"

#include <QAction>
#include <QWheelEvent>

#include "studio/look/icons.h"

namespace candela::studio {
namespace {

class ChoiceBox : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

QBoxLayout* spaced(QBoxLayout* layout, int margin, int spacing) {
    layout->setContentsMargins(margin, margin, margin, margin);
    layout->setSpacing(spacing);
    return layout;
}

}  // namespace

QBoxLayout* row_in(QWidget* owner, int margin, int spacing) { return spaced(new QHBoxLayout(owner), margin, spacing); }
QBoxLayout* column_in(QWidget* owner, int margin, int spacing) {
    return spaced(new QVBoxLayout(owner), margin, spacing);
}

QLabel* plain_label(const QString& text, bool faint) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    if (faint) label->setObjectName("faint");
    return label;
}

QToolButton* icon_button(std::string_view icon_name, const QString& tip, const std::function<void()>& act) {
    auto* button = new QToolButton;
    button->setIcon(icon(icon_name));
    button->setToolTip(tip);
    button->setObjectName(tip);
    button->setFocusPolicy(Qt::NoFocus);
    QObject::connect(button, &QToolButton::clicked, button, act);
    return button;
}

QComboBox* choice_box() {
    auto* box = new ChoiceBox;
    box->setFocusPolicy(Qt::TabFocus);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(6);
    box->setMaxVisibleItems(24);
    return box;
}

QAction* add_action(QWidget* owner, const QString& text, std::string_view icon_name, const QKeySequence& keys,
                    const std::function<void()>& act) {
    auto* action = new QAction(text, owner);
    action->setObjectName(action->iconText().remove(u'…'));
    if (!icon_name.empty()) action->setIcon(icon(icon_name));
    action->setShortcut(keys);
    if (!keys.isEmpty())
        action->setToolTip(action->objectName() + " (" + keys.toString(QKeySequence::NativeText) + ")");
    QObject::connect(action, &QAction::triggered, action, act);
    owner->addAction(action);
    return action;
}

}  // namespace candela::studio
