// The shading text: one source that is both GLSL and C++. A Float is one value in a shader and a SIMD
// register on the CPU, so it chooses with select(), and branches only on some(mask) to skip work.
// Its files have no include guards, since C++ reads them once for each width.

// clang-format off
#include "shading/vectors.h"
#include "shading/random.h"
#include "shading/camera.h"
#include "shading/triangle.h"
#include "shading/surface.h"
#include "shading/microfacet.h"
#include "shading/albedo.h"
#include "shading/sheen.h"
#include "shading/spectrum.h"
#include "shading/gloss.h"
#include "shading/bsdf.h"
#include "shading/bsdf_evaluation.h"
#include "shading/bsdf_sampling.h"
#include "shading/lights.h"
#include "shading/light_tree.h"
#include "shading/environment.h"
#include "shading/harmonics.h"
#include "shading/backdrops.h"
#include "shading/media.h"
#include "shading/rays.h"
#include "shading/noise.h"
#include "shading/path_start.h"
#include "shading/tone_map.h"
// clang-format on
