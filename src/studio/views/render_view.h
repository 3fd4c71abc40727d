#pragma once

#include <QImage>

#include "studio/widgets/panel.h"

namespace candela::studio {

// The last picture that was rendered to a file.
class RenderView : public Panel {
public:
    using Panel::Panel;

    void refresh() override {}
    void show_picture(const Image<Rgba8>& picture, const QString& caption);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QImage picture_;
    QString caption_ = "F12 renders a picture";
};

}  // namespace candela::studio
