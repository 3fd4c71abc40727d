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
    Uint index;       // Its own, which is also that of its FinishRecord.
};

// What few materials have. A film is the thin layer that makes a surface iridescent.
struct FinishRecord {
    Vec3 sheen_colour;
    Float sheen_roughness;
    Vec3 translucent_colour;
    Float translucency;
    Float iridescence;
    Float film_ior;
    Vec2 film_thickness;  // The least and the most, in nanometres.
    Vec2 grain;           // The cosine and sine of the anisotropy's rotation.
    Float anisotropy;
    Float dispersion;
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
    Float versine;  // 1 - the cosine of its angular radius.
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

// The materials of the volumes that a path is within, from the one that it entered last, or `none`.
struct Media {
    Uint inner;
    Uint middle;
    Uint outer;
};

// A path on its way to its next hit. Its `slot` is where its sample is summed.
struct PathRecord {
    Vec3 origin;
    Float width;  // Of the ray's cone, at its origin.
    Vec3 direction;
    Float reach;
    Vec3 throughput;
    Float spread;
    Vec3 vertex;  // Where the lights were last sampled, and with which normal.
    Uint slot;
    Vec3 normal;
    Float density;  // Of the direction. 0 where no light sample could have found it.
    Media media;
    Uint state;
};

struct HitRecord {
    Vec2 barycentric;
    Uint part;  // `none` for a miss.
    Uint triangle;
    Float distance;
};

// The light that a sample gains if nothing blocks a ray.
struct ShadowRecord {
    Vec3 origin;
    Uint slot;
    Vec3 direction;
    Float reach;
    Vec3 light;
    Uint dimension;
};
