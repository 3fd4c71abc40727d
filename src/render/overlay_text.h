// As both C++ and GLSL. C++ reads it through overlay.h.

struct OverlayVertex {
    vec2 place;   // In pixels from the window's top left corner.
    vec2 uv;      // In the atlas.
    uint colour;  // sRGB with straight alpha, and red in the low byte.
};
DECLARE_ARRAY(OverlayVertex, 4);
