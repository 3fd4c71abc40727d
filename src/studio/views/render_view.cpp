#include "studio/views/render_view.h"

#include <QStyle>

#include "studio/look/theme.h"
#include "studio/views/painting.h"

namespace candela::studio {

void RenderView::show_picture(const Image<Rgba8>& picture, const QString& caption) {
    picture_ = as_image(picture);
    caption_ = caption;
    update();
}

void RenderView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), colours::well);
    if (!picture_.isNull()) {
        const QSize room = (size() * devicePixelRatio()).boundedTo(picture_.size());
        QImage fitted = picture_.scaled(room, Qt::KeepAspectRatio, Qt::SmoothTransformation);
        fitted.setDevicePixelRatio(devicePixelRatio());
        painter.drawImage(
            QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, fitted.deviceIndependentSize().toSize(), rect())
                .topLeft(),
            fitted);
    }
    paint_label(painter, rect(), Qt::AlignLeft | Qt::AlignBottom, caption_);
}

}  // namespace candela::studio
