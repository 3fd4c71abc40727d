#pragma once

#include <memory>

#include "io/file.h"
#include "io/load_options.h"
#include "scene/model.h"

namespace candela {

// By its name.
bool is_model_file(const std::filesystem::path& path);

// Reads a file in any of the formats that docs/formats.md lists.
Result<std::shared_ptr<const Model>> load_model(const std::filesystem::path& path, const LoadOptions& options = {});

// The same from bytes that stand for the content of that file. It fails with the cause.
Model read_model(Bytes bytes, const std::filesystem::path& path, const LoadOptions& options);

}  // namespace candela
