#pragma once

// What several commands do.

#include <cstdio>

#include "cli/arguments.h"
#include "core/profile.h"

namespace candela::cli {

void warn(const Warnings& warnings);

// Loads the command's model or scene, and gives its warnings.
Subject open(const Arguments& arguments);

void print_timings(FILE* stream, const Profile& profile);

}  // namespace candela::cli
