#include "core/formatted.h"

namespace candela {

std::string formatted_from(std::string_view format, std::format_args values) { return std::vformat(format, values); }

}  // namespace candela
