// Built in place of denoiser.cpp when CANDELA_DENOISER is off.

#include "engine/denoiser.h"

namespace candela {

std::string Denoiser::lack() { return "this build leaves the denoiser out"; }

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): the real one has state.
bool Denoiser::denoise(Film& /*film*/, float /*exposure*/, const Monitor& /*monitor*/) { fail("{}", lack()); }

}  // namespace candela
