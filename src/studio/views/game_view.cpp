#include "studio/views/game_view.h"

#include "studio/views/painting.h"
#include "studio/widgets/events.h"

namespace candela::studio {
namespace {

std::string_view button_name(Qt::MouseButton button) {
    return button == Qt::LeftButton     ? "mouse_left"
           : button == Qt::RightButton  ? "mouse_right"
           : button == Qt::MiddleButton ? "mouse_middle"
                                        : "";
}

void paint_text(QPainter& painter, const QSizeF& area, const ScreenText& text) {
    const int size = std::max(1, static_cast<int>(0.85 * text.size * area.height()));
    QFont font = painter.font();
    font.setPixelSize(size);
    painter.setFont(font);
    const QString words = qt_text(text.text);
    QRectF box = painter.boundingRect(QRectF({}, area), Qt::TextWordWrap, words);
    box.moveTo(text.place.x * (area.width() - box.width()), text.place.y * (area.height() - box.height()));
    const vec4 colour = glm::clamp(text.colour, 0.0f, 1.0f);
    painter.setPen(QColor::fromRgbF(0, 0, 0, 0.6f * colour.a));
    painter.drawText(box.translated(1 + size / 24.0, 1 + size / 24.0), Qt::TextWordWrap, words);
    painter.setPen(QColor::fromRgbF(colour.r, colour.g, colour.b, colour.a));
    painter.drawText(box, Qt::TextWordWrap, words);
}

}  // namespace

GameView::GameView(Editor& followed)
    : Panel(followed), feed_(editor, queued(this, [this] {
                                 if (feed_.collect()) {
                                     update();
                                     on_frame();
                                 }
                                 refresh();
                             })) {
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setFocusPolicy(Qt::ClickFocus);
    setMinimumSize(160, 120);
    clock_.setTimerType(Qt::PreciseTimer);
    clock_.callOnTimeout(this, [this] { step(std::exchange(since_step_, {}).seconds()); });
}

void GameView::refresh() {
    if (!isVisible() || window()->isMinimized()) return;
    const QSize pixels = size() * devicePixelRatio();
    feed_.want(game_request(editor, uvec2(pixels.width(), pixels.height())));
    feed_.is_busy() ? on_busy() : update();
}

void GameView::keep_time() {
    if (editor.play_state() != Editor::Play::running) {
        hold_pointer(false);
        return clock_.stop();
    }
    const uint32_t cap = editor.settings().frame_cap;
    const int interval = cap > 0 ? static_cast<int>(1000 / cap) : 1;
    if (!clock_.isActive()) since_step_ = {};
    if (!clock_.isActive() || clock_.interval() != interval) clock_.start(interval);
}

void GameView::step(double seconds) {
    next_.seconds = seconds;
    next_.down.insert(held_.begin(), held_.end());
    editor.step(std::exchange(next_, {.pointer = next_.pointer}));
}

void GameView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paint_feed(painter, feed_, rect());
    const Game* game = editor.game();
    if (game == nullptr) return paint_label(painter, rect(), Qt::AlignLeft | Qt::AlignBottom, "F5 plays");
    const bool paused = editor.play_state() == Editor::Play::paused;
    paint_label(painter, rect(), Qt::AlignLeft | Qt::AlignBottom,
                paused               ? "Paused"
                : holds_pointer_     ? "Esc frees the pointer"
                : game->is_steered() ? "Click to look around"
                                     : "");
    for (const ScreenText& text : game->texts()) paint_text(painter, size(), text);
}

bool GameView::event(QEvent* event) {
    const QEvent::Type type = event->type();
    const bool is_key = type == QEvent::ShortcutOverride || type == QEvent::KeyPress || type == QEvent::KeyRelease;
    if (type == QEvent::DevicePixelRatioChange) refresh();
    return (is_key && take_key(*static_cast<QKeyEvent*>(event))) || Panel::event(event);
}

// The keys that play and stop, and those with Ctrl, stay the studio's.
bool GameView::take_key(QKeyEvent& event) {
    if (event.type() == QEvent::KeyRelease && !event.isAutoRepeat()) set_button(key_name(event), false);
    if (editor.game() == nullptr || (event.key() >= Qt::Key_F5 && event.key() <= Qt::Key_F12)) return false;
    if (event.type() == QEvent::ShortcutOverride && event.modifiers().testFlag(Qt::ControlModifier) && !holds_pointer_)
        return false;
    if (event.key() == Qt::Key_Escape) hold_pointer(false);
    if (event.type() == QEvent::KeyPress && event.key() != Qt::Key_Escape) set_button(key_name(event), true);
    event.accept();
    return true;
}

void GameView::set_button(std::string_view name, bool down) {
    held_.erase(std::string(name));
    if (!down || name.empty() || editor.game() == nullptr) return;
    held_.emplace(name);
    next_.down.emplace(name);
}

void GameView::hold_pointer(bool held) {
    if (std::exchange(holds_pointer_, held) == held) return;
    held ? grabMouse(Qt::BlankCursor) : releaseMouse();
    update();
}

void GameView::mousePressEvent(QMouseEvent* event) {
    set_button(button_name(event->button()), true);
    if (editor.play_state() == Editor::Play::running && editor.game()->is_steered()) hold_pointer(true);
}

void GameView::mouseReleaseEvent(QMouseEvent* event) { set_button(button_name(event->button()), false); }

void GameView::mouseMoveEvent(QMouseEvent* event) {
    const QPointF step = event->position() - std::exchange(pointer_, event->position());
    if (editor.game() == nullptr || (editor.game()->is_steered() && !holds_pointer_)) return;
    next_.pointer = point_of(pointer_) / dvec2(width(), height());
    // The jump back to the middle is no move of the player's.
    const double leash = std::min(width(), height()) / 3.0;
    if (!holds_pointer_ || QLineF({}, step).length() < leash) next_.mouse += point_of(step);
    if (holds_pointer_ && QLineF(pointer_, rect().center()).length() > leash)
        QCursor::setPos(mapToGlobal(rect().center()));
}

void GameView::wheelEvent(QWheelEvent* event) {
    if (editor.game() != nullptr) next_.wheel += event->angleDelta().y() / 120.0;
}

void GameView::focusOutEvent(QFocusEvent* /*event*/) {
    held_.clear();
    hold_pointer(false);
}

}  // namespace candela::studio
