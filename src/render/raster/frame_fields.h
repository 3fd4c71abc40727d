// The members of a frame that the text in text/ reads and set_up_frame() fills in. Each rasteriser's record of a frame
// includes them among its own. A count or a size of 0 turns its effect off.

Tables tables;
Array(InstanceRecord) instances;
Array(uint) cluster_owners;
Array(uvec4) probe_light;
Array(uint) probe_distances;
Array(vec4) backdrop;  // The environment, without its clouds.
Array(vec4) blurred_environment;
Array(vec4) harmonics;
Array(uint) shadows;  // Nearnesses, as the bits of floats.
Array(uint) lamp_shadows;
Array(uvec2) horizons;    // A byte each for the way out of a corner and for how open it is, and then the depth.
Array(vec4) cloud_cover;  // At half size: their light, and the share of the backdrop that they let through.
Array(vec4) glow;

Display display;
View views[view_count];
CloudRecord clouds;
FogRecord fog;
uvec2 size;
uvec2 picture_size;
uvec2 backdrop_size;
vec2 jitter;  // Of this sample from the pixel's centre.
vec3 probe_origin;
float probe_spacing;
uvec3 probe_counts;
float probe_brightness;
uint cluster_count;
uint shadow_size;
uint cascade_count;
uint stale_cascades;  // A bit for each that this frame draws.
uint lamp_shadow_size;
uint lamp_shadow_count;  // The first lamps have them.
uint lamp_words;         // In each cell of the view.
float lamp_cell_near;    // The depth from which the cells deepen by equal factors.
uint occlusion_directions;
uint occlusion_halvings;
float occlusion_reach;
uint reflection_steps;
uint reflection_halvings;
uint sample_number;
uint flags;
float lod_error;            // In pixels.
float blur;                 // The share of a pixel that textures are averaged over.
float environment_light;    // 1, or 0 if it lights nothing.
float environment_ceiling;  // On luminance. The light above it is drawn as a sun.
