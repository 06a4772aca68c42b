// Rectangles of the picture, each as two triangles.
layout(location = 0) in vec2 corner_px;

uniform vec2 size_px;
uniform float y_direction; // -1 puts the top row first.
uniform vec2 halo_mapping; // From pixels to the halo's cells: scale, then offset.
uniform vec4 constants[CONSTANT_COUNT];

noperspective out vec2 in_picture; // 0 to 1. On llvmpipe texture() is much faster than texelFetch().
noperspective out vec2 in_halo;
// llvmpipe loads a uniform anew for every pixel, with a bounds check, but a flat input once for each triangle.
flat out vec4 constant[CONSTANT_COUNT];

void main() {
    in_picture = corner_px / size_px;
    in_halo = corner_px * halo_mapping.x + halo_mapping.y;
    constant = constants;
    gl_Position = vec4((in_picture * 2.0 - 1.0) * vec2(1.0, y_direction), 0.0, 1.0);
}
