#pragma once

#include <QGridLayout>
#include <QScrollArea>

#include "studio/panels/field_editor.h"
#include "studio/widgets/panel.h"

namespace candela::studio {

// The components that all of the selection has or, with none, the project's settings.
class Inspector : public Panel {
public:
    explicit Inspector(Editor& followed);

    void refresh() override;

private:
    // All that decides which widgets there are.
    struct Contents {
        uint64_t scene_number = 0;
        std::vector<Entity> entities;
        std::vector<const ComponentKind*> kinds;
        std::vector<const Model*> models;
        std::string material;

        bool operator==(const Contents&) const = default;
    };

    Contents wanted_contents();
    void rebuild();
    void add_identity();
    QBoxLayout* add_heading(std::string_view icon_name, const QString& title, std::string_view help);
    void add_fields(FieldRef::Owner owner, const std::string& name, std::span<const FieldAccess> fields);
    void add_component(const ComponentKind& kind);
    void add_overrides();
    void add_materials();
    void add_adder();
    void add_across(QWidget* widget);

    QScrollArea* area_ = new QScrollArea;
    QGridLayout* grid_ = nullptr;
    Contents contents_;
    std::vector<std::function<void()>> updates_;
    uint64_t version_ = 0;
};

}  // namespace candela::studio
