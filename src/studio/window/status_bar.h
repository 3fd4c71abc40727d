#pragma once

#include <QLabel>
#include <QProgressBar>
#include <QStatusBar>
#include <QTimer>

#include "runtime/edit/view_feed.h"

namespace candela::studio {

// The last line of the log, and each piece of long work with its progress and a button that cancels it.
class StatusBar : public QStatusBar {
public:
    StatusBar(Editor& editor, std::vector<ViewFeed*> feeds);

    void show_line(const LogLine& line);
    // It looks again and again until no work is left.
    void watch();

private:
    struct Job {
        QString label;
        double share;
        std::function<void()> cancel;
    };
    struct Slot {
        QWidget* whole;
        QLabel* label;
        QProgressBar* bar;
    };

    void show_jobs();

    Editor& editor_;
    std::vector<ViewFeed*> feeds_;
    QLabel* line_;
    std::vector<Job> jobs_;
    std::array<Slot, 3> slots_{};
    QTimer clock_;
    QTimer fading_;
};

}  // namespace candela::studio
