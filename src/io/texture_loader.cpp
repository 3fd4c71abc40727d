#include "io/texture_loader.h"

#include <algorithm>

#include "core/image_budget.h"
#include "core/parallel.h"
#include "core/profile.h"
#include "io/image_file.h"

namespace candela {

ImageSource ImageSource::from_file(const std::filesystem::path& path) {
    return {path.string(), [path] {
                const MappedFile file(path);
                return decode_texture(file.bytes());
            }};
}

void TextureLoader::request(MaterialId material, Slot slot, ImageRecipe recipe) {
    const auto [entry, added] = job_by_name_.try_emplace(recipe.name, jobs_.size());
    if (added) {
        for (const ImageSource& source : recipe.inputs) ++inputs_[source.name].jobs;
        jobs_.push_back({std::move(recipe)});
    }
    jobs_[entry->second].uses.emplace_back(material, slot);
}

std::shared_ptr<MipChain> TextureLoader::Input::take(const ImageSource& source) {
    const std::scoped_lock lock(mutex);
    if (taken++ == 0) decoded = guarded([&] { return std::make_shared<MipChain>(source.decode()); }, source.name);
    return value_or_fail(taken == jobs ? std::move(decoded) : decoded);
}

MipChain TextureLoader::make(const ImageRecipe& recipe) {
    std::vector<std::shared_ptr<MipChain>> held;
    std::vector<const MipChain*> images;
    images.reserve(recipe.inputs.size());
    for (const ImageSource& source : recipe.inputs)
        images.push_back(held.emplace_back(inputs_.at(source.name).take(source)).get());
    if (recipe.make) return recipe.make(images);
    return inputs_.at(recipe.name).jobs == 1 ? std::move(*held[0]) : held[0]->copy_of_level(0);
}

void TextureLoader::load(Table<Material>& materials, Warnings& warnings) {
    const Zone zone("textures");
    ImageBudget budget(memory_);
    std::mutex mutex;
    parallel_for(jobs_.size(), [&](size_t index) {
        Job& job = jobs_[index];
        const auto keep = [&](MipChain image, Encoding encoding) {
            image.finish(encoding);
            const std::scoped_lock lock(mutex);
            job.numbers[encoding] = budget.add(std::make_shared<const MipChain>(std::move(image)));
        };
        job.result = guarded([&] {
            MipChain image = make(job.recipe);
            // An image used both as colour and as data needs a chain for each, since they average differently.
            const Encoding first = encoding_of(job.uses[0].second);
            const auto other =
                std::ranges::find_if(job.uses, [&](const auto& use) { return encoding_of(use.second) != first; });
            if (other != job.uses.end()) keep(image.copy_of_level(0), encoding_of(other->second));
            keep(std::move(image), first);
        });
    });

    for (const Job& job : jobs_) {
        if (job.result) {
            for (const auto& [material, slot] : job.uses)
                materials[material].texture(slot).image = budget[job.numbers.at(encoding_of(slot))];

        } else {
            go_on_without("this texture", job.result.error(), warnings);
        }
    }
    if (const std::optional<std::string> warning = budget.warning("memory")) warnings.push_back(*warning);
}

}  // namespace candela
