#include "studio/look/icons.h"

#include <QPainter>
#include <QSvgRenderer>
#include <map>

#include "studio/text.h"

namespace candela::studio {
namespace {

// The strokes of each, as an SVG path in a square of 24.
const std::map<std::string_view, std::string_view> strokes{
    {"", "M12 4v16M4 12h16M7 17L17 7"},
    {"add", "M12 5v14M5 12h14"},
    {"animator", "M3 12h4m10 0h4M12 7l5 5-5 5-5-5z"},
    {"camera", "M3 7h12v10H3zM15 11l6-3.5v9L15 13"},
    {"close", "M6 6l12 12M18 6L6 18"},
    {"clouds", "M7 18a4 4 0 0 1 0-8 5.5 5.5 0 0 1 10.5 1 3.5 3.5 0 0 1 0 7z"},
    {"environment", "M3 18h18M7 18a5 5 0 0 1 10 0M12 6v3M4.5 10l2 2M19.5 10l-2 2"},
    {"error", "M12 3a9 9 0 1 0 .01 0zM9 9l6 6M15 9l-6 6"},
    {"fog", "M4 8h13M7 12h13M4 16h13"},
    {"frame", "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5M12 10a2 2 0 1 0 .01 0z"},
    {"grid", "M3 9h18M3 15h18M9 3v18M15 3v18"},
    {"hidden", "M3 10q9 10 18 0M7 14l-2 3M12 15v4M17 14l2 3"},
    {"import", "M12 4v11M8 11l4 4 4-4M4 15v5h16v-5"},
    {"irradiance_volume", "M3 3h18v18H3zM9 9h.01M15 9h.01M9 15h.01M15 15h.01"},
    {"light", "M9.5 16c0-3-3.5-3-3.5-7a6 6 0 0 1 12 0c0 4-3.5 4-3.5 7zM10 20h4"},
    {"local", "M6 19L9 4M6 19l15-4M6.5 7L9 4l1.5 3.5M17 13.5l4 1.5-3 3"},
    {"material", "M12 3a9 9 0 1 0 .01 0zM7.5 11a5 5 0 0 1 4-3.5"},
    {"model", "M12 3l9 17H3zM12 3l2 12-11 5M14 15l7 5"},
    {"more", "M7 10l5 5 5-5"},
    {"move",
     "M12 3v18M3 12h18M9.5 5.5L12 3l2.5 2.5M9.5 18.5L12 21l2.5-2.5M5.5 9.5L3 12l2.5 2.5M18.5 9.5L21 12l-2.5 2.5"},
    {"new", "M6 3h8l5 5v13H6zM14 3v5h5"},
    {"note", "M12 3a9 9 0 1 0 .01 0zM12 11v5M12 8h.01"},
    {"open", "M3 5h6l2 3h10v11H3z"},
    {"package", "M3 5h18v4H3zM5 9v11h14V9M10 13h4"},
    {"pause", "M8 5v14M16 5v14"},
    {"play", "M7 4.5L19 12 7 19.5z"},
    {"post_volume", "M3 3h18v18H3zM21 3L3 21M7 8h4M9 6v4M14 16h4"},
    {"redo", "M15 5l5 5-5 5M20 10H9a4.5 4.5 0 0 0 0 9h3"},
    {"reflection_probe", "M12 3a9 9 0 1 0 .01 0zM8 13l5-5M11 16l5-5"},
    {"render", "M3 5h18v14H3zM3 16l5-5 5 5 3-2 5 4M16 9.5h.01"},
    {"rotate", "M20 12a8 8 0 1 1-2.5-5.8L20 8.5M20 3.5v5h-5"},
    {"save", "M4 4h13l3 3v13H4zM8 4v5h7V4M8 20v-6h8v6"},
    {"scale", "M4 13h7v7H4zM11 13l9-9M14 4h6v6"},
    {"script", "M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14"},
    {"select", "M6 3l13 10-6 1-3 6z"},
    {"settings", "M4 7h16M4 17h16M9 4v6M15 14v6"},
    {"shape", "M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9"},
    {"snap", "M5 4v9a7 7 0 0 0 14 0V4h-4v9a3 3 0 0 1-6 0V4zM5 8h4M15 8h4"},
    {"step", "M5 5l10 7-10 7zM19 5v14"},
    {"stop", "M6 6h12v12H6z"},
    {"sun",
     "M12 8a4 4 0 1 0 .01 0zM12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.4 1.4M17.6 17.6L19 19M5 19l1.4-1.4M17.6 6.4L19 5"},
    {"undo", "M9 5l-5 5 5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3"},
    {"visible", "M2 12q10-13 20 0-10 13-20 0zM12 9.5a2.5 2.5 0 1 0 .01 0z"},
    {"walker", "M13 3a1.5 1.5 0 1 0 .01 0zM12 9l-1 5 4 3v4M11 14l-4 7M7 12l5-3 5 4"},
    {"warning", "M12 4l10 16H2zM12 10v4M12 17h.01"}};

QIcon drawn_icon(std::string_view name, const QColor& colour) {
    QSvgRenderer drawing(
        QString(
            R"(<svg viewBox="0 0 24 24"><path d="%1" stroke="%2" stroke-width="1.9" fill="none" stroke-linecap="round" stroke-linejoin="round"/></svg>)")
            .arg(qt_text(strokes.at(strokes.contains(name) ? name : "")), colour.name())
            .toUtf8());
    QIcon made;
    for (const int side : {16, 18, 24, 32, 36, 48, 96}) {
        QPixmap pixels(side, side);
        pixels.fill(Qt::transparent);
        QPainter painter(&pixels);
        drawing.render(&painter);
        painter.end();
        made.addPixmap(pixels);
        made.addPixmap(pixels, QIcon::Selected);
        painter.begin(&pixels);
        painter.setCompositionMode(QPainter::CompositionMode_DestinationIn);
        painter.fillRect(pixels.rect(), QColor(0, 0, 0, 80));
        painter.end();
        made.addPixmap(pixels, QIcon::Disabled);
    }
    return made;
}

}  // namespace

QIcon icon(std::string_view name, const QColor& colour) {
    // It is never destroyed, since that would be after Qt.
    static auto& kept = *new std::map<std::pair<std::string, QRgb>, QIcon>;
    QIcon& found = kept[{std::string(name), colour.rgb()}];
    if (found.isNull()) found = drawn_icon(name, colour);
    return found;
}

}  // namespace candela::studio
