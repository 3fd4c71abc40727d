#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "io/file.h"
#include "scene/material.h"

namespace candela {

// Gathers the images that a model's materials use, then decodes each once, in parallel.
class TextureLoader {
public:
    struct Source {
        std::string name;                  // For messages. Sources with one name are one image.
        std::function<MipChain()> decode;  // It gives level 0, and may run on any thread.
    };

    static Source from_file(const std::filesystem::path& path);

    void request(MaterialId material, Slot slot, Source source);

    // A texture that can't be decoded is a warning, and its material goes without it.
    void load(Table<Material>& materials, Warnings& warnings) const;

private:
    struct Job {
        Source source;
        std::vector<std::pair<MaterialId, Slot>> uses;
    };

    std::vector<Job> jobs_;
    std::map<std::string, size_t> job_by_name_;
};

}  // namespace candela
