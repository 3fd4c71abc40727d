#pragma once

#include <QColor>

namespace candela::studio {

namespace colours {

constexpr QColor chrome(0x1b, 0x1c, 0x20);
constexpr QColor panel(0x27, 0x29, 0x2e);
constexpr QColor well(0x1e, 0x1f, 0x24);
constexpr QColor raised(0x36, 0x39, 0x40);
constexpr QColor text(0xdc, 0xde, 0xe3);
constexpr QColor faint(0x8c, 0x91, 0x9b);
constexpr QColor accent(0xf2, 0xa3, 0x3c);
constexpr QColor chosen(0x5c, 0x47, 0x29);
constexpr QColor warning(0xe8, 0xc5, 0x58);
constexpr QColor error(0xff, 0x7b, 0x72);

}  // namespace colours

void apply_theme();

// The docking system has a sheet of its own, which this replaces.
QString dock_style();

}  // namespace candela::studio
