#pragma once

#include <map>
#include <set>
#include <string>

#include "io/asset_finder.h"
#include "io/texture_loader.h"

namespace candela::obj {

// The materials of a model's MTL libraries, by name.
class MaterialLibrary {
public:
    MaterialLibrary(const AssetFinder& finder, Warnings& warnings) : finder_(finder), warnings_(warnings) {}

    // Reads what an `mtllib` statement names, and says whether any of it was found.
    bool read(std::string_view names);
    // The text of a library that lies in `folder`.
    void parse(std::string_view text, const std::filesystem::path& folder);

    // Adds the material of that name to `materials`, and asks for its images. Empty if there is none.
    MaterialId add(const std::string& name, Table<Material>& materials, TextureLoader& textures) const;

    [[nodiscard]] bool empty() const { return definitions_.empty(); }

    struct Definition {
        std::filesystem::path folder;
        bool by_blender = false;                        // It has its own uses for some statements.
        std::map<std::string, std::string> statements;  // By keyword, in lower case.
    };

private:
    bool read_file(std::string_view name);

    const AssetFinder& finder_;
    Warnings& warnings_;
    std::set<std::filesystem::path> files_;
    std::map<std::string, Definition> definitions_;
    std::map<std::string, std::string> names_;  // By their folded form.
};

}  // namespace candela::obj
