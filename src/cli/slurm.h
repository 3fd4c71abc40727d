#pragma once

// `render --slurm`. Each task of the job array runs the same command line again, as one shard. These throw Failure.

#include "cli/arguments.h"

namespace candela::cli {

// Empty unless this process is such a task.
std::optional<Shard> shard_of_task(uint32_t count);

// Where a task leaves its part of a picture.
std::filesystem::path part_path(const std::filesystem::path& picture, size_t shard);

// `folder` is the one that the pictures go under.
void submit_batch(const Arguments& arguments, const std::filesystem::path& folder);

// A second job merges the parts once every task has ended.
void submit_picture(const Arguments& arguments, const std::filesystem::path& picture);

}  // namespace candela::cli
