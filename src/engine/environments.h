#pragma once

#include <memory>

#include "render/environment.h"
#include "scene/settings.h"

namespace candela {

// Makes the studio, an even light or a file's map into an environment, and keeps the last one for the next picture.
class Environments {
public:
    // `azimuth` is the camera's, which the studio faces. Any choice but a file or an even light is the studio.
    std::shared_ptr<const Environment> get(const EnvironmentChoice& choice, float azimuth, const Lighting& lighting);

private:
    EnvironmentChoice choice_;
    float azimuth_ = 0;
    Lighting lighting_;
    std::shared_ptr<const Environment> made_;
    Image<vec4> map_;  // As its file has it, once it has been wanted under a second lighting.
};

}  // namespace candela
