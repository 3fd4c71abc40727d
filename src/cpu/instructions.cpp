#include "cpu/instructions.h"

namespace candela {

InstructionSet widest_instructions() {
    if (__builtin_cpu_supports("x86-64-v4")) return InstructionSet::avx512;
    return __builtin_cpu_supports("x86-64-v3") ? InstructionSet::avx2 : InstructionSet::sse2;
}

}  // namespace candela
