#pragma once

#include <QListWidget>

#include "studio/widgets/panel.h"

namespace candela::studio {

// The undo history. A click goes back or on to that step.
class Steps : public Panel {
public:
    explicit Steps(Editor& followed);

    void refresh() override;

private:
    QListWidget* list_ = new QListWidget;
    std::tuple<std::vector<std::string>, size_t, uint64_t> shown_;
};

}  // namespace candela::studio
