#pragma once

#include <QSettings>

#include "runtime/edit/gizmo.h"

namespace candela::studio {

// What the person chose the last time, unless a flag has said otherwise.
void recall_preferences(const QSettings& memory, Settings& settings, const std::set<std::string>& given);
void recall_preferences(const QSettings& memory, Editor& editor, Gizmo& gizmo);

void offer_preferences(QSettings& memory, Editor& editor, Gizmo& gizmo, QWidget* window);

}  // namespace candela::studio
