#include "engine/environments.h"

#include "io/image_file.h"
#include "render/map_edits.h"

namespace candela {

std::shared_ptr<const Environment> Environments::get(const EnvironmentChoice& choice, float azimuth,
                                                     const Lighting& lighting) {
    using enum EnvironmentChoice::Kind;
    if (choice.kind == file || choice.kind == uniform) azimuth = 0;
    const bool again = made_ && choice == choice_;
    if (again && azimuth == azimuth_ && lighting == lighting_) return made_;
    made_.reset();
    if (!again) map_ = {};
    if (choice.kind == file && map_.empty()) map_ = value_or_fail(load_radiance(choice.file));
    Image<vec4> map = turned_map(choice.kind == file      ? (again ? map_ : std::exchange(map_, {}))
                                 : choice.kind == uniform ? Image<vec4>(uvec2(1), vec4(choice.radiance, 1))
                                                          : studio_map(azimuth),
                                 glm::radians(lighting.rotation), lighting.strength);
    Image<vec4> seen = lighting.blur > 0 ? blurred_map(map, glm::radians(lighting.blur)) : Image<vec4>();
    choice_ = choice;
    azimuth_ = azimuth;
    lighting_ = lighting;
    return made_ = std::make_shared<const Environment>(std::move(map), std::move(seen));
}

}  // namespace candela
