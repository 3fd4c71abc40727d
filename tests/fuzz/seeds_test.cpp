#include "fuzz/targets.h"
#include "support/files.h"

namespace candela::testing {
namespace {

// A seed whose name begins with "bad" is one that must be refused.
TEST(FuzzSeeds, EachIsReadSoundlyOrRefusedAsItsNameSays) {
    for (const FuzzTarget& target : fuzz_targets()) {
        const std::filesystem::path folder = std::filesystem::path(CANDELA_SOURCE "/tests/fuzz/seeds") / target.name;
        for (const std::filesystem::path& seed : std::filesystem::directory_iterator(folder))
            EXPECT_EQ(target.run(as_bytes(read(seed))), !seed.filename().string().starts_with("bad")) << seed;
    }
}

}  // namespace
}  // namespace candela::testing
