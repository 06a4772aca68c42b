// Metal, or with GLASS the envelope, in a studio with one wide lamp overhead and a dim one below.
in vec3 normal, towards_eye;
flat in vec4 material; // Colour, and polish.

out vec4 colour;

const vec3 TOWARDS_LAMP = vec3(-0.25, 0.72, 0.65);

float studio(vec3 ray) {
    return smoothstep(0.62, 0.9, dot(ray, vec3(-0.1, 0.86, 0.5))) + 0.3 * smoothstep(0.6, 0.95, -ray.y);
}

void main() {
    vec3 facing = normalize(normal);
    facing = faceforward(facing, -towards_eye, facing);
    float gleam = studio(reflect(-towards_eye, facing));
#ifdef GLASS
    float slant = 1.0 - dot(facing, towards_eye);
    float opacity = 0.07 + 0.5 * slant * slant * slant;
    colour = vec4(material.rgb * (opacity + 0.13 * gleam), opacity);
#else
    float lit = 0.5 + 0.5 * dot(facing, TOWARDS_LAMP);
    float diffuse = mix(0.5 + 0.55 * lit, 0.16 + 0.66 * lit * lit, material.a);
    colour = vec4(material.rgb * diffuse + (0.25 + 0.75 * material.rgb) * 0.42 * material.a * gleam, 1.0);
#endif
}
