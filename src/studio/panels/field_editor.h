#pragma once

#include <QWidget>

#include "runtime/edit/edits.h"

namespace candela::studio {

// The widgets for one field, chosen from its description. They show a dash where the selected entities differ.
class FieldEditor : public QWidget {
public:
    FieldEditor(Editor& editor, FieldRef ref);

    void refresh() { show_(values_of(editor_, ref_)); }

private:
    using Values = std::vector<Value>;

    void set(const Value& value);
    void make_switch();
    void make_choice();
    void make_text();
    void make_colour();
    void make_numbers();
    void make_rotation();

    Editor& editor_;
    FieldRef ref_;
    std::function<void(const Values&)> show_;
    std::pair<Value, dvec3> typed_rotation_;  // Many angles give one rotation, and those that were typed should stay.
};

}  // namespace candela::studio
