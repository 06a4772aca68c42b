/* One quad for each crt_shape of app/panel/canvas.h. Pixels count from the top left. */
uniform mat4 projection;

layout(location = 0) in vec4 in_box;     /* Centre, half size. */
layout(location = 1) in vec4 in_outline; /* Axis, corner radius, softness. */
layout(location = 2) in vec4 in_surface; /* Stroke, bevel, relief, ribs. */
layout(location = 3) in vec4 in_texture; /* Corner in the atlas, whether it is a glyph, grain. */
layout(location = 4) in vec4 in_top;
layout(location = 5) in vec4 in_bottom;

out vec2 local_px;
out vec4 paint;
flat out vec2 half_px;
flat out vec4 outline, surface, texturing;

void main() {
    vec2 axis = in_outline.xy;
    local_px = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * (in_box.zw + in_outline.w);
    vec2 offset_px = mat2(axis, -axis.y, axis.x) * local_px;
    paint = mix(in_top, in_bottom, 0.5 + 0.5 * offset_px.y / max(in_box.w, 0.5));
    half_px = in_box.zw;
    outline = in_outline;
    surface = in_surface;
    texturing = in_texture;
    gl_Position = projection * vec4(in_box.xy + offset_px, 0.0, 1.0);
}
