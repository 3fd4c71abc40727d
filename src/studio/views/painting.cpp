#include "studio/views/painting.h"

#include "runtime/edit/presets.h"
#include "studio/look/icons.h"
#include "studio/text.h"

namespace candela::studio {
namespace {

QColor qt_colour(Rgba8 colour) { return {colour.r, colour.g, colour.b, colour.a}; }

QList<QPointF> qt_points(std::span<const dvec2> points) {
    QList<QPointF> list(std::ssize(points));
    std::ranges::transform(points, list.begin(), qt_point);
    return list;
}

QImage image_over(std::span<const Rgba8> pixels, ivec2 size, QImage::Format format) {
    return {reinterpret_cast<const uchar*>(pixels.data()), size.x, size.y, format};
}

}  // namespace

QImage as_image(const Image<Rgba8>& picture) {
    return image_over(picture.pixels(), picture.size(), QImage::Format_RGBA8888).copy();
}

void paint_feed(QPainter& painter, const ViewFeed& feed, const QRectF& area) {
    if (feed.picture().pixels.empty() || !feed.error().empty()) {
        painter.fillRect(area, colours::well);
        painter.setPen(feed.error().empty() ? colours::faint : colours::error);
        painter.drawText(area.adjusted(16, 0, -16, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         feed.error().empty() ? "Preparing the view…" : qt_text(feed.error()));
        return;
    }
    painter.drawImage(area, image_over(feed.picture().pixels, feed.picture().size, QImage::Format_RGBX8888));
}

void paint_drawing(QPainter& painter, const Drawing& drawing, Editor& editor) {
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Drawing::Lines& lines : drawing.lines) {
        // Qt draws a line of one pixel many times sooner than any other.
        painter.setPen(QPen(qt_colour(lines.colour), lines.width > 1 ? lines.width : 0, Qt::SolidLine,
                            lines.width > 1 ? Qt::RoundCap : Qt::FlatCap));
        painter.drawLines(qt_points(lines.ends));
    }
    painter.setPen(Qt::NoPen);
    for (const Drawing::Patch& patch : drawing.patches) {
        painter.setBrush(qt_colour(patch.colour));
        painter.drawPolygon(qt_points(patch.corners));
    }
    painter.setBrush(QColor(20, 21, 24, 170));
    for (const auto& [entity, point] : drawing.icons) {
        const QPoint centre = qt_point(point).toPoint();
        painter.drawEllipse(centre, 13, 13);
        icon(icon_name(editor.scene(), entity), editor.is_selected(entity) ? colours::accent : colours::text)
            .paint(&painter, centre.x() - 8, centre.y() - 8, 16, 16);
    }
}

void paint_label(QPainter& painter, const QRectF& area, Qt::Alignment where, const QString& text) {
    if (text.isEmpty()) return;
    const QRectF box =
        QFontMetricsF(painter.font()).boundingRect(area.adjusted(14, 11, -14, -11), static_cast<int>(where), text);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(20, 21, 24, 190));
    painter.drawRoundedRect(box.adjusted(-6, -3, 6, 3), 3, 3);
    painter.setPen(colours::text);
    painter.drawText(box, static_cast<int>(where), text);
}

std::string_view icon_name(const Scene& scene, Entity entity) {
    const auto* light = scene.find<Light>(entity);
    return light != nullptr && light->kind == Light::Kind::sun ? "sun" : main_component(scene, entity);
}

}  // namespace candela::studio
