#pragma once

#include <span>
#include <string_view>

#include "io/file.h"

namespace candela::testing {

// Gives bytes to a parser. It may refuse them. It aborts if what the parser accepts is not sound.
struct FuzzTarget {
    std::string_view name;  // Also of its folder of seeds.
    void (*parse)(Bytes);

    // Whether they were accepted.
    [[nodiscard]] bool run(Bytes bytes) const;
};

std::span<const FuzzTarget> fuzz_targets();

}  // namespace candela::testing
