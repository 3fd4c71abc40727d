#pragma once

#include "engine/batch/inputs.h"
#include "engine/batch/series.h"
#include "engine/open_model.h"
#include "render/renderer.h"

namespace candela {

struct Batch {
    std::vector<BatchItem> items;
    ModelRequest request;  // For each model, but for its path.
    Settings settings;
    Series series;
    OutputPattern output;
    OutputPattern transforms;  // Empty where the cameras are not written.
    Shard shard;
    bool overwrite = false;  // Pictures that are up to date are made again.
};

inline const Error stopped_batch{"stopped; the same command goes on from here", Error::Kind::cancelled};

// Checks all that can be before any work, and leaves only the shard's own models. One model's pictures are shared out
// when they are known.
Result<Batch> prepare_batch(Batch batch);

struct Outcome {
    enum class Status : uint8_t { done, skipped, failed, crashed };

    // One line of it.
    [[nodiscard]] std::string json() const;

    std::filesystem::path model;
    Status status = Status::done;
    size_t written = 0;  // These two count files.
    size_t kept = 0;
    double seconds = 0;
    std::optional<float> exposure;
    Warnings warnings;
    Error error;
};

// Renders the items from `first` to before `end`, and loads each while the one before is drawn. It reports on each in
// turn, and goes on past those that fail.
void run_batch(const Batch& batch, size_t first, size_t end, const std::function<void(const Outcome&)>& report,
               const Monitor& monitor = {});

}  // namespace candela
