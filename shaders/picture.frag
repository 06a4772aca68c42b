// The finished picture. LIT is false for the parts of the screen where the phosphor is dark.
uniform sampler2D faceplate;
uniform sampler2D halo; // The layers side by side. See upload_halo in passes.c.

layout(location = 0) out vec4 pixel;

float layer_halo(int layer) {
    vec2 cell = floor(in_halo), within = in_halo - cell;
    vec4 corners = texture(halo, (cell + 0.5) * HALO_PER_CELL + vec2(float(layer) / float(LAYERS), 0.0));
    return corners.x + corners.y * within.x + (corners.z + corners.w * within.x) * within.y;
}

void main() {
    vec4 plate = texture(faceplate, in_picture);
    float gain = plate.r, graticule = plate.g, room = plate.b, dither = plate.a;
    vec3 exposure = AMBIENT * room + LAMP * graticule;
    for (int layer = 0; layer < LAYERS; layer++) {
        float direct = LIT ? crt_behind_graticule(layer_light(layer), graticule) : 0.0;
        exposure += COLOUR(layer) * ((direct + layer_halo(layer)) * gain);
    }
    vec3 levels = vec3(crt_tone(exposure.r, dither), crt_tone(exposure.g, dither), crt_tone(exposure.b, dither));
    pixel = vec4(floor(levels) * (1.0 / 255.0), 1.0);
}
