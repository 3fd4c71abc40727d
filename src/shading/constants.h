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
CONSTANT uint slot_thickness = 11u;
CONSTANT uint slot_sheen_colour = 12u;
CONSTANT uint slot_sheen_roughness = 13u;
CONSTANT uint slot_iridescence = 14u;
CONSTANT uint slot_film_thickness = 15u;
CONSTANT uint slot_anisotropy = 16u;
CONSTANT uint slot_translucency = 17u;
CONSTANT uint slot_translucent_colour = 18u;

// MaterialRecord::flags. Below these is a bit for each slot that has a texture.
CONSTANT uint material_glossiness = 1u << 20u;  // The specular colour's alpha scales 1 - roughness.
CONSTANT uint material_finished = 1u << 21u;    // Its FinishRecord has sheen, a film, a grain or translucency.
CONSTANT uint material_translucent = 1u << 22u;
CONSTANT uint material_dispersive = 1u << 23u;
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
CONSTANT uint sheen_table_side = 32u;
CONSTANT uint stretched_table_cosines = 16u;
CONSTANT uint stretched_table_side = 8u;      // For the azimuth and for each roughness.
CONSTANT float glass_table_contrasts = 1.2f;  // The span of (eta - 1) / (eta + 1). An index of 1.5 is on an entry.

// PathRecord::state. The bounces so far are above these.
CONSTANT uint path_direct = 1u;     // It has met nothing.
CONSTANT uint path_straight = 2u;   // It has only passed through windows.
CONSTANT uint path_unguided = 4u;   // It has given the denoiser no guides yet.
CONSTANT uint path_scattered = 8u;  // It has bounced off something rough.
CONSTANT uint path_spectral = 16u;  // It carries one wavelength.
CONSTANT uint path_bounce_shift = 5u;

// Tracing::flags.
CONSTANT uint tracing_tent = 1u;
CONSTANT uint tracing_shows_environment = 2u;
CONSTANT uint tracing_cutaways = 4u;  // There is light outside for one to let in.
CONSTANT uint tracing_guides = 8u;
CONSTANT uint tracing_matte = 16u;
CONSTANT uint tracing_depth = 32u;
CONSTANT uint tracing_ground = 64u;
CONSTANT uint tracing_noise = 128u;
CONSTANT uint tracing_lessons = 256u;

// The part of a film that a sample goes to. On the ground, its radiance is the share of the light that arrives.
CONSTANT uint layer_none = 0u;
CONSTANT uint layer_lit = 1u;
CONSTANT uint layer_unlit = 2u;
CONSTANT uint layer_ground = 3u;

// Each step along a path has its own dimensions of the random sequence. Each ray takes one for coverage: the path's,
// and then a shadow ray's for each kind of light.
CONSTANT uint for_pixel = 0u;
CONSTANT uint for_scatter = 1u;
CONSTANT uint for_light_point = 2u;
CONSTANT uint for_light_choice = 3u;
CONSTANT uint for_roulette = 4u;
CONSTANT uint for_coverage = 5u;
CONSTANT uint dimensions_per_step = 9u;
CONSTANT uint for_lens = 1u << 20u;  // These two are drawn once for a path.
CONSTANT uint for_wavelength = for_lens + 1u;

CONSTANT uint kind_sun = 0u;
CONSTANT uint kind_environment = 1u;
CONSTANT uint kind_tree = 2u;
CONSTANT uint light_kinds = 3u;

// Windows cost a path no bounces, but it may only cross so many.
CONSTANT uint max_windows = 256u;

// Samples are counted, and noise is measured, in square blocks of pixels.
CONSTANT uint block_side = 8u;
CONSTANT uint block_pixels = block_side * block_side;

// A cell that guides paths has this many bins of direction each way.
CONSTANT uint guide_side = 16u;
CONSTANT uint guide_bins = guide_side * guide_side;
CONSTANT uint guide_floats = 1u + (guide_side + 1u) * (guide_side + 1u);
CONSTANT uint guided_steps = 2u;  // The first ones of a path, which are steered and learnt from.

CONSTANT uint ground_light_count = 4096u;

CONSTANT uint tone_map_neutral = 0u;
CONSTANT uint tone_map_agx = 1u;
CONSTANT uint tone_map_aces = 2u;
