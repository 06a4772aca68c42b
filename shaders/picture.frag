// The finished picture. LIT is 0 for the parts of the screen where the phosphor is dark.
in vec2 at_px;

uniform sampler2D faceplate;
uniform sampler2D halo;
uniform vec2 halo_per_px;
uniform vec2 halo_origin;
uniform vec3 colour[LAYERS];
uniform vec3 ambient;
uniform vec3 lamp;

layout(location = 0) out vec4 pixel;

void main() {
    vec4 plate = texelFetch(faceplate, ivec2(at_px), 0);
    float grain = plate.r, graticule = plate.g, room = plate.b, dither = plate.a;
    vec4 scattered = textureLod(halo, halo_origin + at_px * halo_per_px, 0.0);
    float light[LAYERS];
#if LIT
    read_phosphor(ivec2(at_px), light);
#else
    for (int layer = 0; layer < LAYERS; layer++)
        light[layer] = 0.0;
#endif
    vec3 exposure = ambient * crt_powder_light(room, grain, graticule) + lamp * graticule;
    for (int layer = 0; layer < LAYERS; layer++)
        exposure += colour[layer] * crt_through_glass(light[layer], scattered[layer], grain, graticule);
    pixel = vec4(crt_tone(exposure.r, dither), crt_tone(exposure.g, dither), crt_tone(exposure.b, dither), 1.0);
}
