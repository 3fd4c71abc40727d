#include "studio/desk.h"

#include <QAbstractButton>
#include <QScreen>
#include <QScrollArea>
#include <future>
#include <thread>

#include <DockWidgetTab.h>

#include "io/scene/scene_file.h"
#include "studio/look/theme.h"

namespace candela::testing {

using namespace std::chrono_literals;

void Desk::SetUp() {
    OnScreen::SetUp();
    if (IsSkipped()) return;
    qputenv("DISPLAY", display.substr(display.find(':')));
    qputenv("QT_QPA_PLATFORM", "xcb");
    qputenv("QT_XCB_GL_INTEGRATION", "none");
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR"})
        qputenv(variable, (folder / "").string());
}

void Desk::TearDown() {
    studio.reset();
    application.reset();
}

void Desk::launch(const std::filesystem::path& file, const std::string& device) {
    static std::string name = "studio_tests";
    static char* words = name.data();
    static int count = 1;
    if (!application) {
        application = std::make_unique<QApplication>(count, &words);
        studio::apply_theme();
    }
    studio::Launch wanted{
        file, {.mode = Mode::raster, .quality = Quality::low, .path = {.max_samples = 1}}, {"mode", "quality"}};
    value_or_fail(set_setting(wanted.settings, "device", device));
    studio.reset();
    studio = std::make_unique<studio::MainWindow>(wanted);
    studio->show();
    rest();
}

Entity Desk::named(const std::string& name) {
    for (const Entity entity : scene().entities()) {
        if (scene().is_called(entity, name)) return entity;
    }
    fail("there is no entity '{}'", name);
}

std::string Desk::saved_text() { return encode_scene(scene()); }

bool Desk::until(const std::function<bool()>& condition) {
    for (const Stopwatch clock; !condition(); std::this_thread::sleep_for(1ms)) {
        if (clock.seconds() > 100) return false;
        QApplication::processEvents();
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
    return true;
}

// With no window manager, nothing else would give a window the keys.
void Desk::rest() {
    QApplication::sync();
    Stopwatch calm;
    Stopwatch since_asked;
    const auto is_calm = [&] {
        QWidget* top = QApplication::activeModalWidget() != nullptr ? QApplication::activeModalWidget() : studio.get();
        const bool lacks_keys = top->isVisible() && !top->isActiveWindow();
        // Qt hears only of a change, so they first go to whatever is under the pointer, which X numbers 1.
        if (lacks_keys && since_asked.seconds() > 0.1) {
            act({"windowfocus", "1", "windowfocus", std::to_string(top->winId())});
            QApplication::sync();
            since_asked = {};
        }
        if (lacks_keys || (!studio->is_resting() && editor().play_state() != Editor::Play::running)) calm = {};
        return calm.seconds() > 0.03;
    };
    if (!until(is_calm))
        fail("{}", studio->is_resting() ? "no window ever took the keys" : "the studio never came to rest");
}

void Desk::send(Words words) {
    std::future<std::string> sent = std::async(std::launch::async, [&] { return act(words); });
    until([&] { return sent.wait_for(0s) == std::future_status::ready; });
    sent.get();
    rest();
}

void Desk::keys(const Words& names) {
    for (const std::string& name : names) send({"key", name});
}

void Desk::type(const std::string& text) { send({"type", "--delay", "1", "--", text}); }

void Desk::enter(const std::string& text) {
    type(text);
    keys({"Return"});
}

void Desk::click(QPoint point, const std::string& button) {
    send({"mousemove", std::to_string(point.x()), std::to_string(point.y()), "mousedown", button, "mouseup", button});
}

void Desk::drag(QPoint from, QPoint to, const std::string& button) {
    Words words;
    for (int step = 0; step <= 6; ++step) {
        const QPoint point = from + (to - from) * step / 6;
        words.append_range(Words{"mousemove", std::to_string(point.x()), std::to_string(point.y()), "sleep", "0.06"});
        if (step == 0) words.append_range(Words{"mousedown", button});
    }
    words.append_range(Words{"sleep", "0.1", "mouseup", button});
    send(words);
}

void Desk::choose(const QString& text) {
    if (!until([] { return QApplication::activePopupWidget() != nullptr; })) fail("no menu is open");
    QWidget* popup = QApplication::activePopupWidget();
    if (auto* menu = qobject_cast<QMenu*>(popup)) {
        for (QAction* action : menu->actions()) {
            if (action->text() == text) return click(menu->mapToGlobal(menu->actionGeometry(action).center()));
        }
        fail("the menu has no '{}'", text.toStdString());
    }
    // A combo box's list ignores a click that comes too soon after the one that opened it.
    enter(text.left(4).toStdString());
}

void Desk::fill(const QString& field, int part, const std::string& text) {
    click(middle(widget(field)->findChildren<QLineEdit*>().at(part)));
    enter(text);
}

QWidget* Desk::dialog() {
    if (!until([] { return QApplication::activeModalWidget() != nullptr; })) fail("no dialog is open");
    rest();
    return QApplication::activeModalWidget();
}

void Desk::answer(const QString& button) {
    for (QAbstractButton* each : dialog()->findChildren<QAbstractButton*>()) {
        if (each->text() == button) return click(middle(each));
    }
    fail("the dialog has no '{}'", button.toStdString());
}

void Desk::answer_with(const std::string& text) {
    // A list of names would open at some moment in the typing, and take the Return for itself.
    for (QLineEdit* line : dialog()->findChildren<QLineEdit*>()) line->setCompleter(nullptr);
    keys({"ctrl+a"});
    enter(text);
}

QWidget* Desk::widget(const QString& name) {
    for (QWidget* found : studio->findChildren<QWidget*>(name)) {
        if (!found->isVisible()) continue;
        for (QScrollArea* area : studio->findChildren<QScrollArea*>()) {
            if (area->isAncestorOf(found)) area->ensureWidgetVisible(found);
        }
        return found;
    }
    fail("no '{}' shows", name.toStdString());
}

QPoint Desk::middle(QWidget* part) { return part->mapToGlobal(part->rect().center()) * part->devicePixelRatio(); }

QPoint Desk::tab(const QString& title) {
    return studio->findChild<ads::CDockManager*>()->findDockWidget(title)->tabWidget()->mapToGlobal(QPoint(16, 12));
}

QPoint Desk::row(const QString& panel, const QString& text) {
    const auto* view = widget(panel + " panel")->findChild<QAbstractItemView*>();
    const QModelIndexList found = view->model()->match(view->model()->index(0, 0), Qt::DisplayRole, text, 1,
                                                       Qt::MatchExactly | Qt::MatchRecursive);
    if (found.empty()) fail("{} has no '{}'", panel.toStdString(), text.toStdString());
    return view->viewport()->mapToGlobal(view->visualRect(found[0]).center());
}

QPoint Desk::in_view(const dvec3& place) {
    const dvec2 point = studio->canvas().bench().viewport().project(place).value_or(dvec2(0));
    return (studio->canvas().mapToGlobal(QPointF(point.x, point.y)) * studio->devicePixelRatio()).toPoint();
}

QColor Desk::colour_at(QPoint point) { return QApplication::primaryScreen()->grabWindow().toImage().pixelColor(point); }

bool Desk::has_logged(const QString& part) {
    auto* console =
        dynamic_cast<studio::Panel*>(studio->findChild<ads::CDockManager*>()->findDockWidget("Console")->widget());
    console->refresh();
    return !console->findChild<QListWidget*>()->findItems(part, Qt::MatchContains).empty();
}

}  // namespace candela::testing
