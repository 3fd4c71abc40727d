#include "studio/panels/steps.h"

#include "studio/look/theme.h"
#include "studio/widgets/parts.h"

namespace candela::studio {

Steps::Steps(Editor& followed) : Panel(followed) {
    list_->setUniformItemSizes(true);
    list_->setSpacing(1);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setFocusPolicy(Qt::NoFocus);
    connect(list_, &QListWidget::clicked, this, [this](const QModelIndex& index) { editor.go_to_step(index.row()); });
    column_in(this, 4)->addWidget(list_);
}

void Steps::refresh() {
    const std::tuple now(editor.history().labels(), editor.history().done(), editor.scene_number());
    const auto& [labels, done, scene_number] = now;
    if (std::exchange(shown_, now) == now) return;
    list_->clear();
    list_->addItem(editor.game() != nullptr ? "Began to play" : "Opened");
    for (const std::string& label : labels) {
        const bool holds = std::cmp_less_equal(list_->count(), done);
        (new QListWidgetItem(qt_text(label).replace('_', ' '), list_))
            ->setForeground(holds ? colours::text : colours::faint);
    }
    list_->setCurrentRow(static_cast<int>(done));
}

}  // namespace candela::studio
