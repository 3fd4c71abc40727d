#include "cpu/instructions.h"

namespace candela {

InstructionSet widest_instructions() {
    if (__builtin_cpu_supports("x86-64-v4")) return InstructionSet::avx512;
    return __builtin_cpu_supports("x86-64-v3") ? InstructionSet::avx2 : InstructionSet::sse2;
}

size_t choose_instructions(const Settings& settings) {
    const InstructionSet chosen = settings.path.instructions.value_or(widest_instructions());
    if (chosen > widest_instructions()) fail("path.instructions: this CPU has no {}", to_text(chosen));
    return static_cast<size_t>(chosen);
}

}  // namespace candela
