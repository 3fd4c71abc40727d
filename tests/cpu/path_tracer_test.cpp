#include "cpu/instructions.h"
#include "support/set.h"

namespace candela::testing {
namespace {

class PathTracer : public ::testing::Test, public Set {};

TEST_F(PathTracer, GivesTheSameBytesOnAnyNumberOfThreads) {
    show_example();
    settings.samples.reset();
    settings.path.max_samples = 24;
    settings.threads = 1;
    const Image<vec4> one = radiance();
    settings.threads = 5;
    EXPECT_TRUE(radiance() == one);
    settings.seed = 1;
    EXPECT_FALSE(radiance() == one);
}

TEST_F(PathTracer, EveryInstructionSetFollowsTheSamePaths) {
    show_example();
    const Image<vec4> widest = radiance();
    for (const InstructionSet set : {InstructionSet::sse2, InstructionSet::avx2}) {
        settings.path.instructions = std::min(set, widest_instructions());
        EXPECT_LT(distance(radiance(), widest), 2e-3) << to_text(set);
    }
}

}  // namespace
}  // namespace candela::testing
