// Notes the nearest hit.

#include "gpu/trace/payload.glsl"

layout(location = 0) rayPayloadInEXT Payload payload;
hitAttributeEXT vec2 barycentric;

void main() {
    payload.words = uvec3(floatBitsToUint(barycentric), gl_PrimitiveID);
    payload.part = frame.bvh.owners.at[gl_InstanceCustomIndexEXT + gl_GeometryIndexEXT];
    payload.distance = gl_HitTEXT;
}
