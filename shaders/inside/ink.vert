// One crt_ink_vertex of app/inside/ink.h each.
uniform vec2 size_px;

layout(location = 0) in vec4 in_place;
layout(location = 1) in vec4 in_shape;
layout(location = 2) in vec4 in_colour;

noperspective out vec2 local;
flat out vec3 style; // Whether it is round, whether it glows, and how much shows when it is hidden.
flat out vec4 paint;

void main() {
    local = in_shape.xy;
    style = vec3(in_shape.zw, in_place.w);
    paint = vec4(in_colour.rgb, 1.0 - in_shape.w) * in_colour.a;
    gl_Position = vec4((2.0 * in_place.xy / size_px - 1.0) * vec2(1.0, -1.0), 2.0 * in_place.z - 1.0, 1.0);
}
