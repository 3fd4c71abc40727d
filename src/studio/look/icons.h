#pragma once

#include <QIcon>
#include <string_view>

#include "studio/look/theme.h"

namespace candela::studio {

// A component's has that component's name. A name that has none gets a plain one.
QIcon icon(std::string_view name, const QColor& colour = colours::text);

}  // namespace candela::studio
