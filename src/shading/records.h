// What a scene's tables hold. Each lane or GPU thread may read a different one. Lengths are in render units.

struct VertexRecord {
    Vec3 position;
    Vec3 normal;
    Vec2 uv;
};

struct VertexExtraRecord {
    Vec4 tangent;
    Vec4 colour;
    Vec2 uv;
};

struct MaterialRecord {
    Vec4 base_colour;
    Float metallic;
    Float roughness;
    Uint flags;
    Uint first_texture;  // It has a TextureRecord for each slot.
    Vec3 specular_colour;
    Float specular;
    Float ior;
    Float normal_scale;
    Float transmission;
    Float coat;
    Vec3 emission;
    Float alpha_cutoff;
    Vec3 absorption;  // Per unit of length.
    Float occlusion_strength;
    Float coat_roughness;
    Float coat_normal_scale;
    Float thickness;  // Of a volume, in the mesh's own units. Only rasterisers need it.
    Float unused;
};

struct TextureRecord {
    Vec3 u_from_uv;
    Vec3 v_from_uv;
    Vec2 size;
    Uint image;
    Uint last_level;
    Uint flags;
    Uint unused;
};

struct SunRecord {
    Vec3 to_sun;
    Vec3 illuminance;
};

// A point or spot light.
struct LampRecord {
    Vec3 position;
    Float inverse_range;
    Vec3 direction;
    Float cone_scale;
    Vec3 intensity;
    Float cone_offset;
};

// An emissive triangle. Its front is toward cross(edge1, edge2).
struct EmitterRecord {
    Vec3 corner;
    Vec3 edge1;
    Vec3 edge2;
    Vec2 uv;  // In the set that the emissive texture uses.
    Vec2 uv_edge1;
    Vec2 uv_edge2;
    Uint material;
};

// Bounds on where some lights are and which way they shine.
struct LightBranch {
    Vec3 centre;
    Float radius;
    Vec3 axis;
    Float cos_spread;  // Of their normals about the axis.
    Float intensity;
    Float cos_reach;  // Of their light about their normals.
    Uint two_sided;
    Uint child;
};

struct LightNode {
    LightBranch left;
    LightBranch right;
};

// How far a level of detail strays from the true mesh, somewhere within a sphere.
struct DetailRecord {
    Vec3 centre;
    Float radius;
    Float error;
};

// Bounds on a run of a mesh's triangles, in the mesh's own space.
struct ClusterRecord {
    Vec3 centre;
    Float radius;
    Vec3 cone_axis;
    Float cone_cutoff;  // The sine of the normals' spread about the axis.
    DetailRecord own;
    DetailRecord coarser;  // Of the clusters that stand in for it and its group.
    Uint triangle_count;
    Uint unused;
};
