#pragma once

#include "engine/batch/batch.h"

namespace candela::cli {

// Runs a batch in a second process, and starts another where a model crashes that. It prints a line of JSON for each
// model, and fails if any did. This process must have started no threads.
void supervise(const Batch& batch, bool quiet);

}  // namespace candela::cli
