#include "studio/look/theme.h"

#include <QApplication>
#include <QPalette>
#include <QToolTip>

#include <DockManager.h>
#include <IconProvider.h>

#include "studio/look/icons.h"

namespace candela::studio {
namespace {

QString with_colours(QString sheet) {
    using namespace colours;
    for (const auto& [name, colour] : {std::pair{"@chrome", chrome},
                                       {"@panel", panel},
                                       {"@well", well},
                                       {"@raised", raised},
                                       {"@text", text},
                                       {"@faint", faint},
                                       {"@accent", accent},
                                       {"@chosen", chosen}})
        sheet.replace(name, colour.name());
    return sheet;
}

QPalette dark_palette() {
    using enum QPalette::ColorRole;
    QPalette palette(colours::raised, colours::panel);
    for (const auto role : {WindowText, Text, ButtonText, ToolTipText, HighlightedText}) {
        palette.setColor(role, colours::text);
        palette.setColor(QPalette::Disabled, role, colours::faint.darker(125));
    }
    for (const auto role : {Base, AlternateBase, ToolTipBase}) palette.setColor(role, colours::well);
    for (const auto role : {Link, Accent}) palette.setColor(role, colours::accent);
    palette.setColor(Highlight, colours::chosen);
    palette.setColor(PlaceholderText, colours::faint);
    return palette;
}

}  // namespace

void apply_theme() {
    QApplication::setStyle("Fusion");
    QApplication::setPalette(dark_palette());
    QToolTip::setPalette(dark_palette());
    QApplication::setWindowIcon(icon("light", colours::accent));
    qApp->setStyleSheet(with_colours(R"(
        QMenuBar, QStatusBar, QMainWindow > QToolBar { background: @chrome; }
        QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
        QMenu { background: @panel; border: 1px solid @raised; padding: 3px; }
        QMenu::item { padding: 4px 18px 4px 8px; }
        QMenu::item:selected { background: @chosen; }
        QMenu::icon { padding-left: 8px; }
        QMenuBar::item { padding: 5px 9px; }
        QMenuBar::item:selected, QToolButton:hover { background: @raised; }
        QStatusBar::item { border: none; }
        QToolBar { border: none; spacing: 2px; padding: 2px 4px; }
        QToolBar::separator { background: @raised; width: 1px; margin: 5px 4px; }
        QToolButton { border: none; border-radius: 3px; padding: 3px; }
        QToolButton:checked { background: @chosen; }
        QToolButton::menu-indicator { image: none; }
        QLineEdit { background: @well; border: 1px solid @well; border-radius: 3px; padding: 2px 3px; }
        QLineEdit:hover { border-color: @raised; }
        QLineEdit:focus { border-color: @accent; }
        QLineEdit[axis="0"] { border-left: 2px solid #f0505c; }
        QLineEdit[axis="1"] { border-left: 2px solid #86cc3a; }
        QLineEdit[axis="2"] { border-left: 2px solid #4292f5; }
        QCheckBox::indicator:unchecked { background: @well; border: 1px solid #565b66; border-radius: 2px; }
        QTreeView, QListView, QScrollArea { border: none; background: @panel; }
        QTreeView::item { padding: 2px 0; }
        QHeaderView::section { background: @panel; color: @faint; border: none; padding: 3px 6px; }
        QProgressBar { background: @raised; border: none; border-radius: 3px; max-height: 6px; }
        QProgressBar::chunk { background: @accent; border-radius: 3px; }
        QScrollBar { background: transparent; width: 10px; height: 10px; }
        QScrollBar::handle { background: #4a4e57; border-radius: 3px; margin: 2px; min-width: 6px; min-height: 6px; }
        QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
        QScrollBar::add-page, QScrollBar::sub-page { background: none; }
        QSplitter::handle { background: @chrome; }
        QFrame#heading { background: #30333a; border-radius: 3px; }
        QLabel#faint { color: @faint; })"));
    for (const auto& [place, name] :
         {std::pair{ads::TabCloseIcon, "close"}, {ads::DockAreaCloseIcon, "close"}, {ads::DockAreaMenuIcon, "more"}})
        ads::CDockManager::iconProvider().registerCustomIcon(place, icon(name, colours::faint));
}

QString dock_style() {
    return with_colours(R"(
        ads--CDockContainerWidget, ads--CDockSplitter::handle, ads--CDockAreaTitleBar, ads--CDockAreaTabBar,
            ads--CFloatingWidgetTitleBar, #tabsContainerWidget { background: @chrome; }
        ads--CDockAreaWidget, ads--CDockWidget { background: @panel; }
        ads--CDockWidgetTab { background: @chrome; border-top: 2px solid @chrome; padding: 2px 0; }
        ads--CDockWidgetTab QLabel { color: @faint; }
        ads--CDockWidgetTab[activeTab="true"] { background: @panel; border-top-color: @accent; }
        ads--CDockWidgetTab[activeTab="true"] QLabel { color: @text; }
        #tabCloseButton { padding: 0; qproperty-iconSize: 12px; })");
}

}  // namespace candela::studio
