#include "io/texture_loader.h"

#include <algorithm>

#include "core/parallel.h"
#include "io/image_file.h"

namespace candela {

TextureLoader::Source TextureLoader::from_file(const std::filesystem::path& path) {
    return {path.string(), [path] {
                const MappedFile file(path);
                return decode_texture(file.bytes());
            }};
}

void TextureLoader::request(MaterialId material, Slot slot, Source source) {
    const auto [entry, added] = job_by_name_.try_emplace(source.name, jobs_.size());
    if (added) jobs_.push_back({std::move(source)});
    jobs_[entry->second].uses.emplace_back(material, slot);
}

void TextureLoader::load(Table<Material>& materials, Warnings& warnings) const {
    std::vector<Result<>> results(jobs_.size());
    parallel_for(jobs_.size(), [&](size_t index) {
        const Job& job = jobs_[index];
        Result<MipChain> decoded = guarded(job.source.decode, job.source.name);
        if (!decoded) {
            results[index] = std::unexpected(decoded.error());
            return;
        }
        // An image used both as colour and as data needs a chain for each, since they average differently.
        const auto first = std::make_shared<MipChain>(std::move(*decoded));
        first->finish(encoding_of(job.uses[0].second));
        std::shared_ptr<MipChain> second;
        for (const auto& [material, slot] : job.uses) {
            const bool same = encoding_of(slot) == first->encoding();
            if (!same && !second) {
                second = std::make_shared<MipChain>(first->size());
                std::ranges::copy(first->level(0), second->level(0).begin());
                second->finish(encoding_of(slot));
            }
            materials[material].texture(slot).image = same ? first : second;
        }
    });
    for (const Result<>& result : results) {
        if (!result) warnings.push_back(result.error().message + "; going on without this texture");
    }
}

}  // namespace candela
