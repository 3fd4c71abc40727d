#pragma once

#include <QAbstractItemView>
#include <QApplication>

#include "studio/window/main_window.h"
#include "support/screen.h"

namespace candela::testing {

// The studio's window on a screen of its own. Every key and click comes from the X server. It runs in the test's
// process only so that the test can see where things are, and what they did.
class Desk : public OnScreen {
protected:
    Desk() { screen_size = "1200x900"; }
    void SetUp() override;
    void TearDown() override;

    void launch(const std::filesystem::path& file = {}, const std::string& device = "cpu");
    Editor& editor() { return studio->editor(); }
    Scene& scene() { return studio->editor().scene(); }
    Entity named(const std::string& name);
    std::string saved_text();

    // These keep the window running meanwhile.
    static bool until(const std::function<bool()>& condition);
    void rest();
    void send(Words words);

    void keys(const Words& names);
    void type(const std::string& text);
    void enter(const std::string& text);
    void click(QPoint point, const std::string& button = "1");
    void drag(QPoint from, QPoint to, const std::string& button = "1");
    // In the menu that is open.
    void choose(const QString& text);
    void fill(const QString& field, int part, const std::string& text);
    // Waits for a dialog, and gives it the keys.
    QWidget* dialog();
    void answer(const QString& button);
    void answer_with(const std::string& text);

    // Places on the screen.
    QWidget* widget(const QString& name);
    static QPoint middle(QWidget* part);
    QPoint tab(const QString& title);
    QPoint row(const QString& panel, const QString& text);
    QPoint in_view(const dvec3& place);

    QColor colour_at(QPoint point);
    bool has_logged(const QString& part);

    std::unique_ptr<QApplication> application;
    std::unique_ptr<studio::MainWindow> studio;
};

}  // namespace candela::testing
