#pragma once

#include <QPainter>

#include "runtime/edit/view_feed.h"
#include "runtime/edit/viewport.h"

namespace candela::studio {

inline dvec2 point_of(const QPointF& point) { return {point.x(), point.y()}; }
inline QPointF qt_point(dvec2 point) { return {point.x, point.y}; }

QImage as_image(const Image<Rgba8>& picture);

// The picture over all of `area`, or else why there is none.
void paint_feed(QPainter& painter, const ViewFeed& feed, const QRectF& area);

void paint_drawing(QPainter& painter, const Drawing& drawing, Editor& editor);

// A line of text on a dark plate, in a corner or the middle of `area`.
void paint_label(QPainter& painter, const QRectF& area, Qt::Alignment where, const QString& text);

std::string_view icon_name(const Scene& scene, Entity entity);

}  // namespace candela::studio
