#include "studio/panels/timeline.h"

#include <QMouseEvent>
#include <QPainter>

#include "scene/appearance.h"
#include "studio/look/icons.h"
#include "studio/widgets/parts.h"

namespace candela::studio {
namespace {

// Where nothing is animated, time still moves the clouds.
constexpr double plain_seconds = 10;

class Ruler : public QWidget {
public:
    Ruler(Editor& editor, const double& duration) : editor_(editor), duration_(duration) {
        setObjectName("ruler");
        setMinimumHeight(44);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.fillRect(rect(), colours::well);
        painter.fillRect(QRectF(margin, 26, duration_ * points_a_second(), 12), colours::chosen);
        const double least = 60 / points_a_second();
        const double decade = std::pow(10, std::floor(std::log10(least)));
        const double step = decade * (least <= 2 * decade ? 2 : least <= 5 * decade ? 5 : 10);
        for (int i = 0; i * step <= span(); ++i) {
            const double x = margin + i * step * points_a_second();
            painter.fillRect(QRectF(x, 20, 1, height()), colours::raised);
            painter.setPen(colours::faint);
            painter.drawText(QRectF(x - 30, 2, 60, 18), Qt::AlignCenter, QString::number(i * step));
        }
        if (duration_ == 0)
            painter.drawText(rect().adjusted(0, 20, 0, 0), Qt::AlignCenter, "No entity has a model with an animator.");
        painter.fillRect(QRectF(margin + editor_.scene().time * points_a_second() - 1, 18, 2, height()),
                         colours::accent);
    }
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override {
        editor_.set_time(std::clamp((event->position().x() - margin) / points_a_second(), 0.0, span()));
    }

private:
    static constexpr double margin = 16;

    [[nodiscard]] double span() const { return duration_ > 0 ? duration_ : plain_seconds; }
    [[nodiscard]] double points_a_second() const { return std::max(width() - 2 * margin, 1.0) / span(); }

    Editor& editor_;
    const double& duration_;
};

}  // namespace

Timeline::Timeline(Editor& followed)
    : Panel(followed),
      play_(icon_button("play", "Play the animations", [this] { set_playing(!clock_.isActive()); })),
      ruler_(new Ruler(editor, duration_)) {
    time_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    time_->setFixedWidth(80);
    time_->on_change = [this](std::optional<double> seconds) {
        editor.set_time(std::clamp(seconds.value_or(0), 0.0, 1e6));
    };
    QBoxLayout* top = row_in(nullptr, 0, 6);
    top->addWidget(play_);
    top->addWidget(time_);
    top->addStretch();
    QBoxLayout* column = column_in(this, 6, 4);
    column->addLayout(top);
    column->addWidget(ruler_, 1);
    clock_.setInterval(16);
    clock_.callOnTimeout(this, [this] {
        if (editor.game() != nullptr) return set_playing(false);
        editor.set_time(std::fmod(editor.scene().time + std::exchange(since_tick_, {}).seconds(),
                                  duration_ > 0 ? duration_ : plain_seconds));
    });
}

void Timeline::set_playing(bool playing) {
    since_tick_ = {};
    playing ? clock_.start() : clock_.stop();
    play_->setIcon(icon(playing ? "pause" : "play"));
}

void Timeline::refresh() {
    setEnabled(editor.game() == nullptr);
    if (isEnabled() && std::exchange(revision_, editor.scene().revision()) != editor.scene().revision())
        duration_ = playing_duration(editor.scene());
    time_->show_number(editor.scene().time);
    ruler_->update();
}

}  // namespace candela::studio
