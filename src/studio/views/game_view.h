#pragma once

#include <QTimer>

#include "runtime/edit/view_feed.h"
#include "studio/widgets/panel.h"

namespace candela::studio {

// The scene through its own camera. It steps the game, and gives it the keys and the mouse.
class GameView : public Panel {
public:
    explicit GameView(Editor& followed);

    void refresh() override;
    // The game goes on whether or not it shows.
    void keep_time();
    void step(double seconds);
    ViewFeed& feed() { return feed_; }

    std::function<void()> on_frame = [] {};
    std::function<void()> on_busy = [] {};

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* /*event*/) override { refresh(); }
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    bool take_key(QKeyEvent& event);
    void set_button(std::string_view name, bool down);
    void hold_pointer(bool held);

    ViewFeed feed_;
    QTimer clock_;
    Stopwatch since_step_;
    InputFrame next_;
    std::set<std::string> held_;
    QPointF pointer_;
    bool holds_pointer_ = false;
};

}  // namespace candela::studio
