// What every pass begins with: the records, the bindings, and the shading text.

#ifndef FRAME_GLSL
#define FRAME_GLSL

#extension GL_EXT_shader_atomic_int64 : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_samplerless_texture_functions : require

#include "shading/dialect/dialect.glsl"
#include "shading/constants.h"
#include "shading/records.h"

DECLARE_ARRAY(float, 4);
DECLARE_ARRAY(uint, 4);
DECLARE_ARRAY(uint64_t, 8);
DECLARE_ARRAY(vec2, 8);
DECLARE_ARRAY(vec3, 4);
DECLARE_ARRAY(vec4, 16);
DECLARE_ARRAY(uvec2, 8);
DECLARE_ARRAY(uvec3, 4);
DECLARE_ARRAY(uvec4, 16);
DECLARE_ARRAY(mat4x3, 16);
DECLARE_ARRAY(VertexRecord, 16);
DECLARE_ARRAY(VertexExtraRecord, 8);
DECLARE_ARRAY(MaterialRecord, 8);
DECLARE_ARRAY(FinishRecord, 16);
DECLARE_ARRAY(TextureRecord, 16);
DECLARE_ARRAY(SunRecord, 4);
DECLARE_ARRAY(LampRecord, 16);
DECLARE_ARRAY(EmitterRecord, 16);
DECLARE_ARRAY(LightNode, 16);
DECLARE_ARRAY(ClusterRecord, 16);

#define TexelTable uint64_t

#include "shading/tables.h"
#include "shading/mip_level.h"

layout(binding = 1) uniform sampler samplers[18];
layout(binding = 2) uniform texture2D images[];
layout(binding = 3) uniform utexture2DMS multisampled;

uint sampler_of(TextureRecord map) {
    return (map.flags & 3u) + 3u * (map.flags >> 2u & 3u) + ((map.flags & texture_nearest) != 0u ? 9u : 0u);
}

#define SAMPLER(map) \
    nonuniformEXT(sampler2D(images[nonuniformEXT(map.image)], samplers[nonuniformEXT(sampler_of(map))]))

// A shader that defines TRACED filters as the CPU's tracer does.
vec4 sample_texture(Tables tables, TextureRecord map, vec2 uv, vec2 uv_dx, vec2 uv_dy) {
#ifdef TRACED
    return textureLod(SAMPLER(map), uv, float(traced_mip_level(map, uv_dx, uv_dy)));
#else
    return textureGrad(SAMPLER(map), uv, uv_dx, uv_dy);
#endif
}

#include "shading/text.h"
#include "render/cloud_text.h"
#include "render/deform_text.h"
#include "render/guiding_text.h"
#include "render/overlay_text.h"
#include "render/volume_text.h"
#include "render/raster/record_text.h"
#include "render/raster/culling_text.h"
#include "render/raster/triangle_text.h"
#include "gpu/record_text.h"
#include "gpu/trace_text.h"
#include "gpu/frame_text.h"

layout(binding = 0, scalar) uniform Uniforms { FrameRecord frame; };
layout(push_constant) uniform Arguments { uvec4 arguments; };

const VertexExtraRecord no_extras = VertexExtraRecord(vec4(0.0), vec4(1.0), vec2(0.0));

#endif
