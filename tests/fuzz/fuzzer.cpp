// libFuzzer's entry. The program's name chooses the target: fuzz_gltf, fuzz_obj and so on.

#include <random>

#include <tbb/global_control.h>

#include "targets.h"

namespace {

const candela::testing::FuzzTarget* target = nullptr;

// The first number, or else the first word, from a random place on. Empty if there is none.
std::string_view any_token(std::string_view text, bool number, std::minstd_rand& random) {
    const std::string_view parts = number ? "-.0123456789" : "ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz";
    const size_t within = text.find_first_of(parts, random() % (text.size() + 1));
    if (within == std::string_view::npos) return {};
    text.remove_prefix(text.find_last_not_of(parts, within) + 1);
    return text.substr(0, text.find_first_not_of(parts));
}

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

extern "C" size_t LLVMFuzzerMutate(unsigned char* data, size_t size, size_t most);

// Changing bytes nearly always breaks a text's syntax. So this mostly puts one number or word in another's place.
extern "C" size_t LLVMFuzzerCustomMutator(unsigned char* data, size_t size, size_t most, unsigned seed) {
    constexpr auto edges = std::to_array<std::string_view>(
        {"0", "1", "2", "3", "4", "5", "7", "-1", "0.5", "255", "65536", "4294967295", "1e-40", "1e29", "1e300"});
    std::minstd_rand random(seed);
    std::string text(candela::as_text({data, size}));
    const bool number = random() % 3 != 0;
    const std::string_view old = any_token(text, number, random);
    const std::string other(number && random() % 2 == 0 ? edges[random() % edges.size()]
                                                        : any_token(text, number, random));
    if (old.empty() || size + other.size() > most || random() % 4 == 0) return LLVMFuzzerMutate(data, size, most);
    text.replace(old.data() - text.data(), old.size(), other);
    return text.copy(reinterpret_cast<char*>(data), most);
}

extern "C" int LLVMFuzzerTestOneInput(const unsigned char* data, size_t size) {
    std::ignore = target->run({data, size});
    return 0;
}
// NOLINTEND(readability-identifier-naming, misc-use-internal-linkage)
