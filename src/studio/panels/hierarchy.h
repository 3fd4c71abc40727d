#pragma once

#include <QLineEdit>
#include <QMenu>
#include <QTreeView>

#include "studio/panels/entity_model.h"
#include "studio/widgets/panel.h"

namespace candela::studio {

class Hierarchy : public Panel {
public:
    // `adding` opens from a button, and `editing` from a right click.
    Hierarchy(Editor& followed, QMenu* adding, QMenu* editing);

    void refresh() override;
    void rename_active();

private:
    void take_selection();
    void show_selection();

    EntityModel model_;
    QLineEdit* search_ = new QLineEdit;
    QTreeView* tree_;
    std::set<std::string> expanded_;  // By id.
    std::vector<Entity> shown_selection_;
    bool following_ = false;
};

}  // namespace candela::studio
