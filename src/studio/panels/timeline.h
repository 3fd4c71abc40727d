#pragma once

#include <QTimer>
#include <QToolButton>

#include "core/stopwatch.h"
#include "studio/widgets/number_box.h"
#include "studio/widgets/panel.h"

namespace candela::studio {

// Scrubs and plays the scene's animations, without its scripts.
class Timeline : public Panel {
public:
    explicit Timeline(Editor& followed);

    void refresh() override;

private:
    void set_playing(bool playing);

    QToolButton* play_;
    NumberBox* time_ = new NumberBox({0, 1e6}, false, " s");
    QWidget* ruler_;
    double duration_ = 0;
    uint64_t revision_ = 0;
    QTimer clock_;
    Stopwatch since_tick_;
};

}  // namespace candela::studio
