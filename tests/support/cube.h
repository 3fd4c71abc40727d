#pragma once

#include "support/files.h"

namespace candela::testing {

// crate.obj, a metre across its origin, and the library that has its red `paint`.
inline std::filesystem::path write_cube(Folder& folder, const std::string& within) {
    folder.write(within + "/crate.mtl", "newmtl paint\nKd 0.8 0.05 0.05\n");
    std::string text = "mtllib crate.mtl\nusemtl paint\n";
    for (int i = 0; i < 8; ++i) text += formatted("v {} {} {}\n", (i & 1) - 0.5, (i >> 1 & 1) - 0.5, (i >> 2) - 0.5);
    return folder.write(within + "/crate.obj",
                        text + "f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n");
}

}  // namespace candela::testing
