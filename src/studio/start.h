#pragma once

namespace candela::studio {

// It gives the exit status.
int run(int count, char** words);

}  // namespace candela::studio
