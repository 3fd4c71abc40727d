#pragma once

#include <QListWidget>
#include <deque>

#include "studio/widgets/panel.h"

namespace candela::studio {

QColor colour_of(LogLine::Level level);

// Warnings, errors, and what scripts print.
class Console : public Panel {
public:
    explicit Console(Editor& followed);

    void refresh() override;
    void add(const LogLine& line);

private:
    QListWidget* list_ = new QListWidget;
    std::deque<LogLine> waiting_;
};

}  // namespace candela::studio
