#include "studio/panels/profiler.h"

#include <QCheckBox>
#include <QHeaderView>
#include <QPainter>
#include <QScrollArea>
#include <QSplitter>

#include "studio/look/theme.h"
#include "studio/views/painting.h"
#include "studio/widgets/dialogs.h"
#include "studio/widgets/parts.h"

namespace candela::studio {
namespace {

constexpr size_t kept_frames = 300;
constexpr double sixty_hertz_ms = 1000.0 / 60;

class FrameGraph : public QWidget {
public:
    explicit FrameGraph(const std::deque<TimedFrame>& frames) : frames_(frames) {
        setMinimumSize(120, 50);
        setToolTip("A bar for each frame, whose bright part is its passes. The line is at 60 Hz.");
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.fillRect(rect(), colours::well);
        std::vector times(std::from_range, frames_ | std::views::transform(&TimedFrame::milliseconds));
        std::ranges::sort(times);
        const double top = 1.3 * std::max(sixty_hertz_ms, times.empty() ? 0 : times[times.size() * 9 / 10]);
        const auto y_of = [&](double milliseconds) { return height() * (1 - milliseconds / top); };
        const double step = std::max(2.0, static_cast<double>(width()) / kept_frames);
        double x = width();
        for (const TimedFrame& frame : frames_ | std::views::reverse) {
            x -= step;
            painter.fillRect(QRectF(x, y_of(frame.milliseconds), step, height()), colours::chosen);
            painter.fillRect(QRectF(x, y_of(frame.report.device_ms()), step, height()), colours::accent);
        }
        painter.setPen(colours::faint);
        painter.drawLine(QPointF(0, y_of(sixty_hertz_ms)), QPointF(width(), y_of(sixty_hertz_ms)));
        paint_label(painter, rect().adjusted(-6, -6, 0, 0), Qt::AlignLeft | Qt::AlignTop,
                    QString("%1 ms").arg(top, 0, 'f', 0));
    }

private:
    const std::deque<TimedFrame>& frames_;
};

// Of the last frames, each pass as it was in the latest that had it. A picture at rest runs only a few.
std::vector<PassTime> usual_passes(const std::deque<TimedFrame>& frames) {
    std::vector<PassTime> passes;
    for (const TimedFrame& frame : frames | std::views::drop(std::max<ptrdiff_t>(std::ssize(frames) - 40, 0))) {
        FrameReport report = frame.report;
        report.sum_passes();
        ptrdiff_t next = 0;
        for (const PassTime& pass : report.passes) {
            auto place = std::ranges::find(passes, pass.name, &PassTime::name);
            if (place == passes.end()) place = passes.emplace(passes.begin() + next);
            *place = pass;
            next = place - passes.begin() + 1;
        }
    }
    return passes;
}

}  // namespace

Profiler::Profiler(Editor& followed, const std::function<void(bool)>& keep_drawing)
    : Panel(followed),
      graph_(new FrameGraph(frames_)),
      summary_(plain_label("No frames yet", true)),
      rendering_(new SettingsForm(
          {"quality", "raster.", "bounces", "denoise", "path.max_samples"},
          [this](const std::string& key, const std::string& value) { editor.set_setting(key, value); })) {
    auto* always = new QCheckBox("Keep drawing");
    always->setToolTip("Draw frame after frame, though nothing changes.");
    always->setFocusPolicy(Qt::TabFocus);
    connect(always, &QCheckBox::toggled, this, keep_drawing);
    summary_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QBoxLayout* top = row_in(nullptr, 0, 6);
    top->addWidget(always, 1);
    top->addWidget(icon_button("save", "Save a trace", [this] { save(); }));
    auto* left = new QWidget;
    QBoxLayout* column = column_in(left, 6, 4);
    column->addLayout(top);
    column->addWidget(graph_, 1);
    column->addWidget(summary_);

    passes_->setHeaderLabels({"Pass", "CPU ms", "GPU ms", "Draws", "Triangles"});
    passes_->setRootIsDecorated(false);
    passes_->setSelectionMode(QAbstractItemView::NoSelection);
    passes_->header()->setStretchLastSection(false);
    passes_->header()->setDefaultSectionSize(fontMetrics().horizontalAdvance("0,000,000") + 10);
    passes_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    for (int i = 1; i < passes_->columnCount(); ++i) passes_->headerItem()->setTextAlignment(i, Qt::AlignRight);

    auto* group = new QWidget;
    QBoxLayout* switches = column_in(group, 6, 6);
    switches->addWidget(plain_label("Rendering", true));
    switches->addWidget(rendering_);
    auto* area = new QScrollArea;
    area->setWidgetResizable(true);
    area->setWidget(group);

    auto* splitter = new QSplitter;
    for (QWidget* part : std::array<QWidget*, 3>{left, passes_, area}) splitter->addWidget(part);
    splitter->setSizes({240, 420, 280});
    column_in(this)->addWidget(splitter);
    pace_.setSingleShot(true);
    pace_.setInterval(200);
    pace_.callOnTimeout(this, [this] { show_frames(); });
}

void Profiler::refresh() {
    rendering_->show_settings(editor.settings());
    if (!pace_.isActive()) pace_.start();
}

void Profiler::take_frame(const ViewFeed& feed) {
    if (!feed.error().empty()) return;
    if (const std::string source = formatted("{} on {}", to_text(feed.drawn().settings.mode), feed.frame().device);
        std::exchange(source_, source) != source)
        frames_.clear();
    frames_.emplace_back(clock_.milliseconds(), feed.frame().milliseconds, feed.frame().report);
    if (frames_.size() > kept_frames) frames_.pop_front();
    if (isVisible() && !pace_.isActive()) pace_.start();
}

void Profiler::show_frames() {
    if (frames_.empty()) return;
    const std::vector<PassTime> passes = usual_passes(frames_);
    summary_->setText(qt_text(formatted("{:.1f} ms, {}", frames_.back().milliseconds, source_)));
    while (passes_->topLevelItemCount() > std::ssize(passes)) delete passes_->topLevelItem(0);
    const bool on_cpu = source_.ends_with(" CPU");
    const auto time = [](double milliseconds) { return QString::number(milliseconds, 'f', 2); };
    const auto count = [](qulonglong number) {
        return number > 0 ? QLocale(QLocale::English).toString(number) : QString();
    };
    for (const auto& [row, pass] : std::views::enumerate(passes)) {
        QTreeWidgetItem* item = row < passes_->topLevelItemCount() ? passes_->topLevelItem(static_cast<int>(row))
                                                                   : new QTreeWidgetItem(passes_);
        const std::array cells{qt_text(pass.name), time(on_cpu ? pass.milliseconds : pass.host_ms),
                               on_cpu ? QString() : time(pass.milliseconds), count(pass.draws), count(pass.triangles)};
        for (int i = 0; i < std::ssize(cells); ++i) {
            item->setText(i, cells[i]);
            if (i > 0) item->setTextAlignment(i, Qt::AlignRight | Qt::AlignVCenter);
        }
    }
    graph_->update();
}

void Profiler::save() {
    choose_file(this,
                {FileWanted::Use::save, "Save a trace", editor.document().project() / "trace.json",
                 "Chrome traces (*.json)", "json"},
                [this, frames = std::vector(std::from_range, frames_)](const std::filesystem::path& path) {
                    std::vector<Span> spans;
                    spans.reserve(frames.size());
                    for (const TimedFrame& frame : frames)
                        spans.emplace_back("frame", frame.end_ms - frame.milliseconds, frame.milliseconds);
                    if (editor.succeeded(save_trace(path, spans, frames)))
                        editor.log(LogLine::Level::note, "Wrote " + path.string());
                });
}

}  // namespace candela::studio
