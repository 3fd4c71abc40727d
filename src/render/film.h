#pragma once

#include "core/image.h"
#include "shading/scalar.h"

namespace candela {

// What the centre of a pixel shows.
struct Sight {
    uint32_t shape = shading::none;  // Its place in RenderScene::geometries().
    uvec3 corners{0};                // Of its triangle.
    vec2 barycentric{0};
    vec3 normal{0};
    vec3 albedo{0};
};

// What a renderer drew. Layers that a shot didn't call for are empty.
struct Film {
    // Radiance, premultiplied by the share of the pixel that each layer covers. The unlit layer holds what keeps its
    // own colour in an sRGB picture.
    Image<vec4> lit;
    Image<vec4> unlit;

    // What the lit layer shows, to guide a denoiser. The first has in w the part of the unlit layer's alpha that is a
    // ground's shadow.
    Image<vec4> albedo;
    Image<vec4> normal;

    Image<float> depth;  // In metres.
    Image<Sight> sights;
    Image<Rgba8> picture;  // Where the renderer develops its own.
};

// From depths in render units, in x. `scale` is the render units in a metre.
Film depth_film(const Image<vec4>& depths, double scale);

// sRGB with straight alpha.
Image<Rgba8> develop(const Film& film, const shading::Display& display);

// Both layers over a background, with premultiplied alpha.
Image<vec4> total_radiance(const Film& film, const vec4& background);

}  // namespace candela
