#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "io/file.h"
#include "scene/material.h"

namespace candela {

struct ImageSource {
    static ImageSource from_file(const std::filesystem::path& path);

    std::string name;                  // For messages. Sources with one name are one image.
    std::function<MipChain()> decode;  // It gives level 0, and may run on any thread.
};

// An image that is made from others.
struct ImageRecipe {
    std::string name;
    std::vector<ImageSource> inputs;
    std::function<MipChain(std::span<const MipChain* const>)> make;  // Empty for the one input as it is.
};

// Gathers the images that a model's materials use, then decodes each once, in parallel.
class TextureLoader {
public:
    explicit TextureLoader(size_t memory) : memory_(memory) {}

    void request(MaterialId material, Slot slot, const ImageSource& source) {
        request(material, slot, {source.name, {source}, nullptr});
    }
    void request(MaterialId material, Slot slot, ImageRecipe recipe);

    // A texture that can't be decoded is a warning, and its material goes without it.
    void load(Table<Material>& materials, Warnings& warnings);

private:
    // It is kept from the first job that needs it to the last.
    struct Input {
        std::shared_ptr<MipChain> take(const ImageSource& source);

        size_t jobs = 0;
        size_t taken = 0;
        std::mutex mutex;
        Result<std::shared_ptr<MipChain>> decoded;
    };

    struct Job {
        ImageRecipe recipe;
        std::vector<std::pair<MaterialId, Slot>> uses;
        Result<> result;
        std::map<Encoding, size_t> numbers;  // In the budget.
    };

    MipChain make(const ImageRecipe& recipe);

    size_t memory_;
    std::map<std::string, Input> inputs_;
    std::vector<Job> jobs_;
    std::map<std::string, size_t> job_by_name_;
};

}  // namespace candela
