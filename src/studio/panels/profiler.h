#pragma once

#include <QLabel>
#include <QTimer>
#include <QTreeWidget>
#include <deque>

#include "engine/trace.h"
#include "runtime/edit/view_feed.h"
#include "studio/widgets/panel.h"
#include "studio/widgets/settings_form.h"

namespace candela::studio {

// The last frames of the views, their passes, and the switches that change them.
class Profiler : public Panel {
public:
    // `keep_drawing` makes the views draw though nothing changes.
    Profiler(Editor& followed, const std::function<void(bool)>& keep_drawing);

    void refresh() override;
    void take_frame(const ViewFeed& feed);

private:
    void show_frames();
    void save();

    std::deque<TimedFrame> frames_;
    std::string source_;  // Their mode and device.
    Stopwatch clock_;
    QTimer pace_;
    QWidget* graph_;
    QLabel* summary_;
    QTreeWidget* passes_ = new QTreeWidget;
    SettingsForm* rendering_;
};

}  // namespace candela::studio
