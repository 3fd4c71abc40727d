#include "studio/window/status_bar.h"

#include "scene/quality.h"
#include "studio/panels/console.h"
#include "studio/text.h"
#include "studio/widgets/parts.h"

namespace candela::studio {

StatusBar::StatusBar(Editor& editor, std::vector<ViewFeed*> feeds)
    : editor_(editor), feeds_(std::move(feeds)), line_(plain_label()) {
    setSizeGripEnabled(false);
    setMinimumHeight(fontMetrics().height() + 14);
    line_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    line_->setIndent(6);
    addWidget(line_, 1);
    for (size_t i = 0; i < slots_.size(); ++i) {
        const Slot& slot = slots_[i] = {new QWidget, plain_label({}, true), new QProgressBar};
        slot.bar->setFixedWidth(110);
        slot.bar->setTextVisible(false);
        QBoxLayout* row = row_in(slot.whole, 0, 6);
        row->addWidget(slot.label);
        row->addWidget(slot.bar);
        row->addWidget(icon_button("close", "Cancel", [this, i] {
            if (i < jobs_.size()) jobs_[i].cancel();
            show_jobs();
        }));
        addPermanentWidget(slot.whole);
        slot.whole->hide();
    }
    clock_.setInterval(150);
    clock_.callOnTimeout(this, [this] { show_jobs(); });
    fading_.setSingleShot(true);
    fading_.callOnTimeout(line_, &QLabel::clear);
}

void StatusBar::show_line(const LogLine& line) {
    QPalette colours = line_->palette();
    colours.setColor(QPalette::WindowText, colour_of(line.level));
    line_->setPalette(colours);
    line_->setText(qt_text(line.text).left(400).simplified());
    fading_.start(12'000);
}

void StatusBar::watch() {
    if (!clock_.isActive()) clock_.start();
}

void StatusBar::show_jobs() {
    jobs_.clear();
    for (const Tasks::Status& task : editor_.tasks().running())
        jobs_.emplace_back(qt_text(task.label), task.share, [this, id = task.id] { editor_.tasks().cancel(id); });
    for (ViewFeed* feed : feeds_) {
        const auto cancel = [feed] { feed->cancel(); };
        const auto progress = feed->progress();
        if (const Settings& drawn = feed->drawn().settings; feed->is_refining()) {
            jobs_.emplace_back("Path tracing", feed->frame().report.samples / quality_level(drawn).live_samples(),
                               cancel);
        } else if (progress) {
            jobs_.emplace_back(qt_text(progress->first), progress->second, cancel);
        }
    }
    for (size_t i = 0; i < slots_.size(); ++i) {
        slots_[i].whole->setVisible(i < jobs_.size());
        if (i >= jobs_.size()) continue;
        slots_[i].label->setText(jobs_[i].label);
        slots_[i].bar->setMaximum(jobs_[i].share < 0 ? 0 : 1000);
        slots_[i].bar->setValue(static_cast<int>(1000 * jobs_[i].share));
    }
    if (jobs_.empty() && std::ranges::none_of(feeds_, &ViewFeed::is_busy)) clock_.stop();
}

}  // namespace candela::studio
