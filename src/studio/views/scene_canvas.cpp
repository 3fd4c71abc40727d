#include "studio/views/scene_canvas.h"

#include <QDropEvent>

#include "runtime/edit/filing.h"
#include "studio/look/theme.h"
#include "studio/views/painting.h"
#include "studio/widgets/events.h"

namespace candela::studio {
namespace {

using Drag = CameraControls::Drag;

constexpr double least_box_points = 4;

bool adds(const QMouseEvent* event) { return event->modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier); }

}  // namespace

SceneCanvas::SceneCanvas(Editor& followed)
    : Panel(followed),
      bench_(editor, queued(this, [this] { collect(); }),
             [this] {
                 refresh();
                 if (!bench_.feed().is_busy()) update();
             }),
      inset_(editor, queued(this, [this] { collect(); })) {
    setObjectName("canvas");
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setAcceptDrops(true);
    setFocusPolicy(Qt::ClickFocus);
    setMinimumSize(160, 120);
    flight_.setInterval(8);
    flight_.callOnTimeout(this, [this] {
        if (bench_.controls().step(std::min(std::exchange(since_flight_, {}).seconds(), 0.1),
                                   editor.settings().navigation))
            refresh();
    });
}

QRect SceneCanvas::inset_area() const {
    const int unit = std::clamp(width() / 56, 6, 24);
    return {width() - 16 * unit - 12, height() - 9 * unit - 12, 16 * unit, 9 * unit};
}

void SceneCanvas::refresh() {
    if (!isVisible() || window()->isMinimized()) return;
    bench_.update(dvec2(width(), height()), devicePixelRatio());
    const QSize pixels = inset_area().size() * devicePixelRatio();
    const std::optional<LiveView::Request> inset = inset_request(editor, uvec2(pixels.width(), pixels.height()));
    shows_inset_ = inset.has_value();
    if (inset) inset_.want(*inset);
    if (bench_.feed().is_busy() || inset_.is_busy()) on_busy();
}

void SceneCanvas::collect() {
    const bool has_frame = bench_.feed().collect();
    if (inset_.collect()) update(inset_area());
    if (has_frame) {
        update();
        on_frame();
    }
    refresh();
}

void SceneCanvas::pick_middle(const std::function<void(const dvec3&)>& then) {
    if (bench_.feed().drawn().subject != editor.subject()) return then(dvec3(0));
    bench_.pick(bench_.viewport().size() / 2.0, [then](const Workbench::Pick& found) { then(found.place); });
}

QString SceneCanvas::caption() {
    if (bench_.gizmo().is_dragging()) return qt_text(bench_.gizmo().reading());
    const Settings& drawn = bench_.feed().drawn().settings;
    if (drawn.mode != Mode::path) return {};
    return qt_text(
        formatted("{:.0f} samples on {}", bench_.feed().frame().report.samples, bench_.feed().frame().device));
}

void SceneCanvas::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paint_feed(painter, bench_.feed(), rect());
    if (!bench_.feed().error().empty()) return;
    paint_drawing(painter, bench_.drawing(), editor);
    if (!bench_.feed().picture().pixels.empty())
        paint_label(painter, rect(), Qt::AlignLeft | Qt::AlignBottom, caption());
    painter.setRenderHint(QPainter::Antialiasing, false);
    if (pressed_at_ && QLineF(*pressed_at_, pointer_).length() > least_box_points) {
        painter.setPen(colours::accent);
        painter.setBrush(QColor(242, 163, 60, 36));
        painter.drawRect(QRectF(*pressed_at_, pointer_).normalized());
    }
    if (!shows_inset_) return;
    painter.fillRect(inset_area().adjusted(-2, -2, 2, 2), colours::chrome);
    paint_feed(painter, inset_, inset_area());
}

bool SceneCanvas::event(QEvent* event) {
    // While the camera flies or a handle is held, keys are not the window's shortcuts.
    if (event->type() == QEvent::ShortcutOverride && (flight_.isActive() || bench_.gizmo().is_dragging()))
        event->accept();
    if (event->type() == QEvent::DevicePixelRatioChange) refresh();
    return Panel::event(event);
}

void SceneCanvas::mousePressEvent(QMouseEvent* event) {
    pointer_ = event->position();
    if (bench_.gizmo().is_dragging()) return bench_.gizmo().end(false);
    if (event->buttons() != event->button()) return;
    if (event->button() == Qt::RightButton) {
        bench_.begin_drag(Drag::look, point_of(pointer_));
        since_flight_ = {};
        flight_.start();
    } else if (event->button() == Qt::MiddleButton || event->modifiers().testFlag(Qt::AltModifier)) {
        bench_.begin_drag(event->modifiers().testFlag(Qt::ShiftModifier) ? Drag::pan : Drag::orbit, point_of(pointer_));
    } else if (!bench_.gizmo().begin(bench_.viewport(), point_of(pointer_))) {
        pressed_at_ = pointer_;
    }
}

void SceneCanvas::mouseMoveEvent(QMouseEvent* event) {
    const Viewport viewport = bench_.viewport();
    const dvec2 before = point_of(std::exchange(pointer_, event->position()));
    const dvec2 point = point_of(pointer_);
    if (bench_.controls().drag() != Drag::none) {
        bench_.controls().move_pointer(viewport.place_of(point), viewport.place_of(point) - viewport.place_of(before));
        refresh();
    } else if (bench_.gizmo().is_dragging()) {
        bench_.gizmo().drag(point, snaps != event->modifiers().testFlag(Qt::ControlModifier));
    } else if (pressed_at_ || bench_.gizmo().hover(viewport, point)) {
        update();
    }
}

void SceneCanvas::mouseReleaseEvent(QMouseEvent* event) {
    if (event->buttons() != Qt::NoButton) return;
    if (pressed_at_ && QLineF(*pressed_at_, event->position()).length() > least_box_points) {
        bench_.select_within(point_of(*pressed_at_), point_of(event->position()), adds(event));
    } else if (pressed_at_) {
        bench_.select_at(point_of(*pressed_at_), adds(event));
    }
    let_go();
}

void SceneCanvas::let_go() {
    pressed_at_.reset();
    flight_.stop();
    bench_.controls().let_go();
    bench_.gizmo().end(true);
    refresh();
    update();
}

void SceneCanvas::wheelEvent(QWheelEvent* event) {
    if (bench_.gizmo().is_dragging()) return;
    bench_.controls().turn_wheel(event->angleDelta().y() / 120.0, editor.settings().navigation);
    refresh();
}

void SceneCanvas::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) bench_.gizmo().end(false);
    if (flight_.isActive()) set_key(event, true);
}

void SceneCanvas::set_key(QKeyEvent* event, bool down) {
    // In the order of CameraControls::Key.
    constexpr std::array<std::string_view, 7> keys{"d", "a", "e", "q", "s", "w", "left_shift"};
    const auto* found = std::ranges::find(keys, key_name(*event));
    if (found != keys.end() && !event->isAutoRepeat())
        bench_.controls().set_key(static_cast<CameraControls::Key>(found - keys.begin()), down);
}

void SceneCanvas::dragEnterEvent(QDragEnterEvent* event) {
    if (!files_in(*event->mimeData()).empty()) event->acceptProposedAction();
}

void SceneCanvas::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    bench_.pick(point_of(event->position()),
                [this, files = files_in(*event->mimeData())](const Workbench::Pick& found) {
                    for (const std::filesystem::path& file : files) place_file(editor, file, found.place, found.entity);
                });
}

}  // namespace candela::studio
