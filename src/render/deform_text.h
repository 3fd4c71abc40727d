// Morphing and skinning one vertex, as both C++ and GLSL. C++ reads it through deform.h.

// MorphRecord::streams.
CONSTANT uint morphs_positions = 1u;
CONSTANT uint morphs_normals = 2u;
CONSTANT uint morphs_tangents = 4u;
CONSTANT uint morphs_colours = 8u;
CONSTANT uint morphs_uvs0 = 16u;
CONSTANT uint morphs_uvs1 = 32u;

struct MorphRecord {
    Array(vec3) positions;
    Array(vec3) normals;
    Array(vec3) tangents;
    Array(vec4) colours;
    Array(vec2) uvs0;
    Array(vec2) uvs1;
    uint streams;  // Those that it has.
    float weight;
};
DECLARE_ARRAY(MorphRecord, 8);

struct InfluenceRecord {
    uint joint;
    float weight;
};
DECLARE_ARRAY(InfluenceRecord, 8);

struct DeformRecord {
    Array(MorphRecord) morphs;
    Array(InfluenceRecord) influences;
    Array(mat4x3) joints;
    uint morph_count;
    uint influences_each;  // 0 where there is no skin.
};

SHADING void morph_vertex(In(MorphRecord) morph, uint index, InOut(VertexRecord) vertex,
                          InOut(VertexExtraRecord) extra) {
    if (has(morph.streams, morphs_positions)) vertex.position += FETCH(vec3, morph.positions, index) * morph.weight;
    if (has(morph.streams, morphs_normals)) vertex.normal += FETCH(vec3, morph.normals, index) * morph.weight;
    if (has(morph.streams, morphs_uvs0)) vertex.uv += FETCH(vec2, morph.uvs0, index) * morph.weight;
    if (has(morph.streams, morphs_tangents))
        extra.tangent += vec4(FETCH(vec3, morph.tangents, index) * morph.weight, 0.0f);
    if (has(morph.streams, morphs_colours)) extra.colour += FETCH(vec4, morph.colours, index) * morph.weight;
    if (has(morph.streams, morphs_uvs1)) extra.uv += FETCH(vec2, morph.uvs1, index) * morph.weight;
}

SHADING void skin_vertex(In(DeformRecord) deform, uint index, InOut(VertexRecord) vertex,
                         InOut(VertexExtraRecord) extra) {
    mat4x3 blend = mat4x3(0.0f);
    float total = 0.0f;
    for (uint i = 0u; i < deform.influences_each; ++i) {
        InfluenceRecord influence = FETCH(InfluenceRecord, deform.influences, index * deform.influences_each + i);
        if (!(influence.weight > 0.0f)) continue;
        blend += FETCH(mat4x3, deform.joints, influence.joint) * influence.weight;
        total += influence.weight;
    }
    if (total == 0.0f) return;
    vertex.position = blend * vec4(vertex.position, 1.0f) / total;

    // Normals go by the cofactors. The axes are brought to about unit size first, whatever the file's units.
    mat3 axes = mat3(blend) / max(largest(abs(blend[0]) + abs(blend[1]) + abs(blend[2])), 1e-30f);
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    vertex.normal = cofactors * vertex.normal * sign_of(dot(cofactors[0], axes[0]));
    extra.tangent = vec4(unit_or(axes * xyz(extra.tangent), vec3(0.0f)), extra.tangent.w);
}

SHADING void deform_vertex(In(DeformRecord) deform, uint index, InOut(VertexRecord) vertex,
                           InOut(VertexExtraRecord) extra) {
    for (uint i = 0u; i < deform.morph_count; ++i)
        morph_vertex(FETCH(MorphRecord, deform.morphs, i), index, vertex, extra);
    skin_vertex(deform, index, vertex, extra);
    vertex.normal = unit_or(vertex.normal, vec3(0.0f));
    extra.colour = clamp(extra.colour, 0.0f, 1.0f);
}
