#pragma once

#include <QComboBox>
#include <QToolBar>

#include "studio/views/scene_canvas.h"

namespace candela::studio {

// The canvas, under its tools.
class SceneView : public Panel {
public:
    explicit SceneView(Editor& followed);

    void refresh() override;
    SceneCanvas& canvas() { return *canvas_; }

private:
    void add_tools(QToolBar* bar);
    void add_choices(QToolBar* bar);
    void add_switch(QToolBar* bar, const QString& text, std::string_view icon_name, const QKeySequence& keys,
                    bool& value);

    SceneCanvas* canvas_;
    QComboBox* modes_ = nullptr;
};

}  // namespace candela::studio
