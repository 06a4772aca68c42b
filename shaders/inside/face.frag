uniform sampler2D picture;

in vec2 in_picture;

out vec4 colour;

const float CORNER = 0.14;

vec3 light(vec2 offset) {
    vec3 seen = texture(picture, in_picture + offset).rgb;
    return seen * seen;
}

void main() {
    // Seen at a slant a pixel covers several of the picture's, and one sample would break up fine lines.
    vec2 a = 0.3 * dFdx(in_picture) + 0.1 * dFdy(in_picture), b = 0.3 * dFdy(in_picture) - 0.1 * dFdx(in_picture);
    vec3 mean = sqrt(0.25 * (light(a) + light(-a) + light(b) + light(-b)));
    float edge = length(max(abs(2.0 * in_picture - 1.0) - 1.0 + CORNER, 0.0));
    float coverage = clamp((CORNER - edge) / (fwidth(edge) + 1e-6), 0.0, 1.0);
    colour = vec4(mean, 1.0) * (is_hidden(1e-3) ? 0.0 : coverage);
}
