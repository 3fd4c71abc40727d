// A corner of the overlay, whose address the first two arguments give. With none, it is a corner of the one triangle
// that shows the picture.

#include "gpu/passes/frame.glsl"

layout(location = 0) out vec2 uv;
layout(location = 1) out vec4 colour;

void main() {
    uv = 2.0 * vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    colour = vec4(1.0);
    vec2 place = uv;
    if (arguments.xy != uvec2(0u)) {
        OverlayVertex vertex = OverlayVertexArray(packUint2x32(arguments.xy)).at[gl_VertexIndex];
        place = vertex.place / vec2(frame.size);
        uv = vertex.uv;
        colour = unpackUnorm4x8(vertex.colour);
    }
    gl_Position = vec4(2.0 * place - 1.0, 0.0, 1.0);
}
