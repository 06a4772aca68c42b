// The tube's screen, which carries the phosphor's picture.
uniform mat4 projection;
uniform vec2 half_screen;

out vec2 in_picture;

void main() {
    in_picture = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = projection * vec4((2.0 * in_picture - 1.0) * half_screen, 0.0, 1.0);
}
