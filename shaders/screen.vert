// Rectangles of the picture, each as two triangles.
layout(location = 0) in vec2 corner_px;

uniform vec2 size_px;
uniform float y_direction; // -1 puts the top row first.

out vec2 at_px;

void main() {
    at_px = corner_px;
    gl_Position = vec4((corner_px / size_px * 2.0 - 1.0) * vec2(1.0, y_direction), 0.0, 1.0);
}
