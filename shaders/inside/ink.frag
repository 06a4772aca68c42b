noperspective in vec2 local;
flat in vec3 style;
flat in vec4 paint;

out vec4 colour;

void main() {
    vec2 out_from_middle = style.x > 0.0 ? vec2(length(local)) : abs(local);
    vec2 left = max(1.0 - out_from_middle, 0.0), across = dFdx(local), down = dFdy(local);
    vec2 covered = min(left * inversesqrt(across * across + down * down + 1e-12), 1.0);
    float coverage = style.y > 0.0 ? left.y * left.y : min(covered.x, covered.y);
    colour = paint * coverage * (is_hidden(3e-4) ? style.z : 1.0);
}
