#pragma once

#include <QTimer>

#include "runtime/edit/workbench.h"
#include "studio/widgets/panel.h"

namespace candela::studio {

// The Scene view's picture, and the mouse and keys over it.
class SceneCanvas : public Panel {
public:
    explicit SceneCanvas(Editor& followed);

    void refresh() override;
    Workbench& bench() { return bench_; }
    ViewFeed& inset() { return inset_; }
    // Where a new entity goes.
    void pick_middle(const std::function<void(const dvec3&)>& then);

    bool snaps = false;
    std::function<void()> on_frame = [] {};
    std::function<void()> on_busy = [] {};

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* /*event*/) override { refresh(); }
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override { set_key(event, false); }
    void focusOutEvent(QFocusEvent* /*event*/) override { let_go(); }
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void collect();
    void set_key(QKeyEvent* event, bool down);
    void let_go();
    [[nodiscard]] QRect inset_area() const;
    [[nodiscard]] QString caption();

    Workbench bench_;
    ViewFeed inset_;
    bool shows_inset_ = false;
    QPointF pointer_;
    std::optional<QPointF> pressed_at_;  // Of a click or a box.
    QTimer flight_;
    Stopwatch since_flight_;
};

}  // namespace candela::studio
