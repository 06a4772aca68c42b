// The finished picture. LIT is false for the parts of the screen where the phosphor is dark.
uniform sampler2D faceplate;
uniform sampler2D halo;

layout(location = 0) out vec4 pixel;

void main() {
    vec4 plate = texture(faceplate, in_picture), scattered = texture(halo, in_halo);
    float grain = plate.r, graticule = plate.g, room = plate.b, dither = plate.a;
    vec3 exposure = AMBIENT * crt_powder_light(room, grain, graticule) + LAMP * graticule;
    for (int layer = 0; layer < LAYERS; layer++)
        exposure += COLOUR(layer) * crt_through_glass(LIT ? layer_light(layer) : 0.0, scattered[layer], grain, graticule);
    pixel = vec4(crt_tone(exposure.r, dither), crt_tone(exposure.g, dither), crt_tone(exposure.b, dither), 1.0);
}
