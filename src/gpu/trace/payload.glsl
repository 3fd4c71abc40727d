// What a ray carries to the two shaders that it meets triangles through.

#extension GL_EXT_ray_tracing : require
#include "gpu/passes/frame.glsl"

// Payload::rules. Below these are the faces to skip.
const uint rule_firm = 8u;  // A face stops it if that covers half or more, and never by chance.

struct Payload {
    uvec3 words;  // A Sequence and a dimension on the way out. A hit's barycentrics and triangle on the way back.
    uint part;
    float distance;
    float first_skipped;  // To the nearest solid face that it went through.
    float first_chanced;  // And to the nearest that stops only some rays.
    uint rules;
};

// In render space, and of any length.
vec3 front_normal(uint part, uint triangle) {
    VertexRecordArray vertices = frame.instances.at[part].vertices;
    uvec3 corners = frame.instances.at[part].source_triangles.at[triangle];
    vec3 first = vertices.at[corners.x].position;
    mat3 axes = mat3(frame.instances.at[part].render_from_mesh);
    return cross(axes * (vertices.at[corners.y].position - first), axes * (vertices.at[corners.z].position - first)) *
           (1e6 * frame.instances.at[part].winding);
}

uint material_flags_of(uint part) { return frame.tables.materials.at[frame.instances.at[part].material].flags; }
