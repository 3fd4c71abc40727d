#include "studio/panels/console.h"

#include <QApplication>
#include <QClipboard>

#include "studio/look/icons.h"
#include "studio/widgets/parts.h"

namespace candela::studio {
namespace {

constexpr int kept_lines = 1000;
constexpr int longest_line = 2000;

}  // namespace

QColor colour_of(LogLine::Level level) {
    return std::array{colours::text, colours::warning, colours::error}[static_cast<size_t>(level)];
}

Console::Console(Editor& followed) : Panel(followed) {
    list_->setWordWrap(true);
    list_->setSelectionMode(QAbstractItemView::NoSelection);
    QBoxLayout* buttons = column_in(nullptr, 4, 2);
    buttons->addWidget(icon_button("close", "Clear", [this] { list_->clear(); }));
    buttons->addWidget(icon_button("new", "Copy all", [this] {
        QString all;
        for (int row = 0; row < list_->count(); ++row) all += list_->item(row)->text() + '\n';
        QApplication::clipboard()->setText(all);
    }));
    buttons->addStretch();
    QBoxLayout* row = row_in(this, 2);
    row->addWidget(list_);
    row->addLayout(buttons);
}

void Console::add(const LogLine& line) {
    waiting_.push_back(line);
    if (waiting_.size() > kept_lines) waiting_.pop_front();
}

void Console::refresh() {
    if (waiting_.empty()) return;
    for (const auto& [level, text] : std::exchange(waiting_, {})) {
        const char* picture = std::array{"note", "warning", "error"}[static_cast<size_t>(level)];
        (new QListWidgetItem(icon(picture, colour_of(level)), qt_text(text).left(longest_line), list_))
            ->setForeground(colour_of(level));
    }
    while (list_->count() > kept_lines) delete list_->item(0);
    list_->scrollToBottom();
}

}  // namespace candela::studio
