#pragma once

#include "scene/entity_parts.h"
#include "scene/model.h"

namespace candela {

// Its UVs are in metres.
std::shared_ptr<const Geometry> shape_geometry(Shape::Kind kind, const vec3& size);

// One node with that geometry, and the shape's material.
Model shape_model(const Shape& shape, std::shared_ptr<const Geometry> geometry);

}  // namespace candela
