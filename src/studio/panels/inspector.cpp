#include "studio/panels/inspector.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QScrollBar>

#include "studio/look/icons.h"
#include "studio/widgets/parts.h"

namespace candela::studio {

Inspector::Inspector(Editor& followed) : Panel(followed) {
    area_->setWidgetResizable(true);
    area_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area_->setFocusPolicy(Qt::ClickFocus);
    column_in(this)->addWidget(area_);
    setMinimumWidth(270);
}

Inspector::Contents Inspector::wanted_contents() {
    const Scene& scene = editor.scene();
    Contents wanted{editor.scene_number(), editor.selection(), {}, {}, editor.picked_material};
    for (const ComponentKind& kind : component_kinds()) {
        if (std::ranges::all_of(wanted.entities, [&](Entity entity) { return kind.is_on(scene, entity); }) &&
            !kind.fields.empty())
            wanted.kinds.push_back(&kind);
    }
    for (const Entity entity : wanted.entities) wanted.models.push_back(model_of(scene, entity));
    return wanted;
}

void Inspector::refresh() {
    if (Contents wanted = wanted_contents(); wanted != contents_) {
        contents_ = std::move(wanted);
        rebuild();
    } else if (version_ == editor.version()) {
        return;
    }
    version_ = editor.version();
    for (const std::function<void()>& update : updates_) update();
}

void Inspector::rebuild() {
    const int scrolled = area_->verticalScrollBar()->value();
    // What is half typed was meant for the entities that were selected.
    for (QLineEdit* line : findChildren<QLineEdit*>()) line->setModified(false);
    if (QWidget* old = area_->takeWidget()) old->deleteLater();
    updates_.clear();
    auto* page = new QWidget;
    grid_ = new QGridLayout(page);
    grid_->setContentsMargins(8, 8, 4, 8);
    grid_->setSpacing(4);
    grid_->setColumnStretch(1, 1);
    grid_->setColumnMinimumWidth(2, 22);
    if (contents_.entities.empty()) {
        add_heading("settings", "Project", "These hold for the whole scene. Select an entity to see its components.");
        add_fields(FieldRef::Owner::project, {}, project_fields());
    } else {
        add_identity();
        for (const ComponentKind* kind : contents_.kinds) add_component(*kind);
        add_adder();
        add_materials();
        add_overrides();
    }
    grid_->setRowStretch(grid_->rowCount(), 1);
    area_->setWidget(page);
    area_->verticalScrollBar()->setValue(scrolled);
}

void Inspector::add_across(QWidget* widget) { grid_->addWidget(widget, grid_->rowCount(), 0, 1, 3); }

void Inspector::add_identity() {
    auto* holder = new QWidget;
    QBoxLayout* row = row_in(holder, 0, 8);
    const Entity active = contents_.entities.back();
    if (contents_.entities.size() > 1) {
        row->addWidget(plain_label(QString("%1 entities").arg(contents_.entities.size())), 1);
    } else {
        auto* name = new QLineEdit;
        name->setObjectName("name");
        row->addWidget(name, 1);
        connect(name, &QLineEdit::editingFinished, this, [this, name, active] {
            if (name->isModified())
                editor.edit("Rename", [&] { value_or_fail(editor.history().rename(active, text_of(name->text()))); });
            name->setModified(false);
            name->clearFocus();
        });
        updates_.emplace_back([this, name, active] {
            if (!name->hasFocus()) name->setText(qt_text(editor.scene().find<Name>(active)->text));
        });
    }
    auto* moves = new QCheckBox("Moves");
    moves->setFocusPolicy(Qt::TabFocus);
    moves->setToolTip("It will move in play, and so is left out of the baked light.");
    row->addWidget(moves);
    connect(moves, &QCheckBox::clicked, this, [this](bool on) {
        editor.edit("Set moves", [&] {
            for (const Entity entity : editor.selection()) value_or_fail(editor.history().set_moves(entity, on));
        });
    });
    updates_.emplace_back([this, moves, active] { moves->setChecked(editor.scene().has<Moves>(active)); });
    add_across(holder);
}

QBoxLayout* Inspector::add_heading(std::string_view icon_name, const QString& title, std::string_view help) {
    if (grid_->count() > 0) grid_->setRowMinimumHeight(grid_->rowCount(), 4);
    auto* heading = new QFrame;
    heading->setObjectName("heading");
    heading->setToolTip(as_tip(help));
    heading->setMinimumHeight(26);
    QBoxLayout* row = row_in(heading, 0, 6);
    row->setContentsMargins(6, 1, 1, 1);
    QLabel* picture = plain_label();
    picture->setPixmap(icon(icon_name, colours::accent).pixmap(QSize(16, 16), devicePixelRatio()));
    row->addWidget(picture);
    row->addWidget(plain_label(title));
    row->addStretch();
    add_across(heading);
    return row;
}

void Inspector::add_fields(FieldRef::Owner owner, const std::string& name, std::span<const FieldAccess> fields) {
    for (const FieldAccess& field : fields) {
        const FieldRef ref{owner, name, &field};
        const int row = grid_->rowCount();
        QLabel* label = plain_label(as_label(field.name), true);
        label->setToolTip(as_tip(field.range.of == Range::Of::radians
                                     ? formatted("{}\nIt is shown here in degrees.", field.help)
                                     : field.help));
        label->setIndent(4);
        auto* widgets = new FieldEditor(editor, ref);
        QToolButton* back = icon_button(
            "undo", owner == FieldRef::Owner::material ? "Revert to the model's own" : "Revert to the default",
            [this, ref] { revert(editor, ref); });
        back->setObjectName("revert " + widgets->objectName());
        back->setIcon(icon("undo", owner == FieldRef::Owner::material ? colours::accent : colours::faint));
        back->setIconSize({13, 13});
        grid_->addWidget(label, row, 0);
        grid_->addWidget(widgets, row, 1);
        grid_->addWidget(back, row, 2);
        updates_.emplace_back([this, ref, widgets, back] {
            widgets->refresh();
            back->setVisible(can_revert(editor, ref));
        });
    }
}

void Inspector::add_component(const ComponentKind& kind) {
    QBoxLayout* heading = add_heading(kind.name == "transform" ? "move" : kind.name, as_label(kind.name), kind.help);
    if (kind.name != "transform")
        heading->addWidget(icon_button("close", "Remove " + as_label(kind.name).toLower(),
                                       [this, &kind] { set_component(editor, kind.name, std::nullopt); }));
    add_fields(FieldRef::Owner::component, std::string(kind.name), kind.fields);
    if (kind.name != "reflection_probe" && kind.name != "irradiance_volume") return;
    auto* bake = new QPushButton("Bake Now");
    bake->setObjectName("Bake Now");
    bake->setFocusPolicy(Qt::TabFocus);
    bake->setToolTip("Bakes the indirect light and, on a GPU, what a reflection probe sees.");
    connect(bake, &QPushButton::clicked, this, [this] { editor.bake_now(editor.selection()); });
    grid_->addWidget(bake, grid_->rowCount(), 1);
}

void Inspector::add_adder() {
    auto* button = new QPushButton(icon("add"), "Add Component");
    button->setObjectName("Add Component");
    button->setFocusPolicy(Qt::TabFocus);
    button->setMenu(new QMenu(button));
    button->menu()->setToolTipsVisible(true);
    for (const ComponentKind& kind : component_kinds()) {
        if (kind.fields.empty() || std::ranges::contains(contents_.kinds, &kind)) continue;
        add_action(button->menu(), as_label(kind.name), kind.name, {}, [this, &kind] {
            set_component(editor, kind.name, Fields{});
        })->setToolTip(as_tip(kind.help));
    }
    grid_->setRowMinimumHeight(grid_->rowCount(), 4);
    add_across(button);
}

void Inspector::add_materials() {
    const std::vector<std::string> names = shared_materials(editor);
    if (names.empty()) return;
    const std::string& shown = std::ranges::contains(names, contents_.material) ? contents_.material : names[0];
    QComboBox* box = choice_box();
    box->setObjectName("material");
    box->setToolTip("A click in the Scene view chooses one too.");
    for (const std::string& name : names) box->addItem(qt_text(name));
    box->setCurrentText(qt_text(shown));
    connect(box, &QComboBox::activated, this, [this, names](int index) {
        editor.picked_material = names[index];
        editor.changed();
    });
    add_heading("material", "Material",
                "Changes are kept in the scene as overrides, and the model's file stays as it is.")
        ->addWidget(box, 4);
    add_fields(FieldRef::Owner::material, shown, material_fields());
}

// It also reaches those of nodes, and those that no longer match anything.
void Inspector::add_overrides() {
    auto* button = new QPushButton("Revert All Overrides");
    button->setFocusPolicy(Qt::TabFocus);
    connect(button, &QPushButton::clicked, this, [this] { set_component(editor, "overrides", std::nullopt); });
    add_across(button);
    updates_.emplace_back([this, button] {
        button->setVisible(std::ranges::any_of(contents_.entities,
                                               [&](Entity entity) { return editor.scene().has<Overrides>(entity); }));
    });
}

}  // namespace candela::studio
