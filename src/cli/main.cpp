#include "cli/commands.h"

int main(int count, char** words) { return candela::cli::run({words, static_cast<std::size_t>(count)}); }
