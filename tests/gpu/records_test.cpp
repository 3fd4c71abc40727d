#include "gpu/records.h"

#include <gtest/gtest.h>

namespace candela::gpu {
namespace {

struct Agreement {
    const char* name;
    size_t in_cpp;
    size_t in_spirv;
};

#define MEMBER_AT(Record, member, offset) found.push_back({#Record "::" #member, offsetof(Record, member), offset})
#define STRIDE_IS(Record, stride) found.push_back({#Record, sizeof(Record), stride})

TEST(Records, LieAlikeInCppAndSpirv) {
    std::vector<Agreement> found;
#include "gpu/record_layout.inc"
    EXPECT_GT(found.size(), 150);
    for (const Agreement& one : found) EXPECT_EQ(one.in_cpp, one.in_spirv) << one.name;
}

}  // namespace
}  // namespace candela::gpu
