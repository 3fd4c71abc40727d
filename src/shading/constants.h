// The numbers that records are read by.

CONSTANT float pi = 3.14159265f;
CONSTANT float far_away = 1e18f;
CONSTANT uint none = 0xffffffffu;

CONSTANT uint slot_base_colour = 0u;
CONSTANT uint slot_metal_roughness = 1u;
CONSTANT uint slot_normal = 2u;
CONSTANT uint slot_occlusion = 3u;
CONSTANT uint slot_emission = 4u;
CONSTANT uint slot_specular = 5u;
CONSTANT uint slot_specular_colour = 6u;
CONSTANT uint slot_transmission = 7u;
CONSTANT uint slot_coat = 8u;
CONSTANT uint slot_coat_roughness = 9u;
CONSTANT uint slot_coat_normal = 10u;

// MaterialRecord::flags. Below these is a bit for each slot that has a texture.
CONSTANT uint material_double_sided = 1u << 24u;
CONSTANT uint material_masked = 1u << 25u;
CONSTANT uint material_blended = 1u << 26u;
CONSTANT uint material_unlit = 1u << 27u;
CONSTANT uint material_volume = 1u << 28u;
CONSTANT uint material_emissive = 1u << 29u;
CONSTANT uint material_window = 1u << 30u;  // Thin, and may be smooth: light can pass straight through it.

// TextureRecord::flags. Below these are two bits for the wrap in U, and two for V.
CONSTANT uint texture_nearest = 1u << 4u;
CONSTANT uint texture_second_uv = 1u << 5u;
CONSTANT uint texture_srgb = 1u << 6u;
CONSTANT uint wrap_clamp = 1u;
CONSTANT uint wrap_mirror = 2u;
CONSTANT uint max_mip_levels = 16u;

// LightBranch::child is a node's index or, with this bit, a light's: the lamps first, and then the triangles.
CONSTANT uint branch_is_leaf = 1u << 31u;

// Below this roughness a lobe is a perfect mirror or a perfect window.
CONSTANT float smooth_roughness = 0.015f;

CONSTANT uint cluster_triangles = 64u;

CONSTANT uint probe_light_side = 7u;
CONSTANT uint probe_distance_side = 13u;

CONSTANT uint ggx_table_side = 32u;
CONSTANT uint glass_table_side = 16u;
CONSTANT float glass_table_contrasts = 1.2f;  // The span of (eta - 1) / (eta + 1). An index of 1.5 is on an entry.

CONSTANT uint tone_map_neutral = 0u;
CONSTANT uint tone_map_agx = 1u;
CONSTANT uint tone_map_aces = 2u;
