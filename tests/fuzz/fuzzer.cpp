// libFuzzer's entry. The program's name chooses the target: fuzz_gltf, fuzz_obj and so on.

#include <tbb/global_control.h>

#include "fuzz/targets.h"

namespace {

const candela::testing::FuzzTarget* target = nullptr;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, misc-use-internal-linkage)
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** words) {
    // Coverage repeats only on one thread.
    static const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
    for (const auto& each : candela::testing::fuzz_targets()) {
        if (std::string_view(**words).ends_with(std::string("fuzz_").append(each.name))) target = &each;
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const unsigned char* data, size_t size) {
    std::ignore = target->run({data, size});
    return 0;
}
// NOLINTEND(readability-identifier-naming, misc-use-internal-linkage)
