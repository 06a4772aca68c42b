// The finished picture. LIT is false for the parts of the screen where the phosphor is dark.
// With IN_FOURS a fragment is four pixels in a row, packed into integers. They share a cell of the halo, and on
// llvmpipe the work that they share is a fifth of a frame.
uniform sampler2D faceplate;
uniform sampler2D halo; // The layers side by side. See upload_halo in passes.c.

vec4 corners[LAYERS];
vec2 within_cell;

void fetch_halo() {
    vec2 cell = floor(in_halo);
    within_cell = in_halo - cell;
    for (int layer = 0; layer < LAYERS; layer++)
        corners[layer] = texture(halo, (cell + 0.5) * HALO_PER_CELL + vec2(float(layer) / float(LAYERS), 0.0));
}

// For the pixel this far to the right of the fragment's centre.
vec3 levels_at(float offset_px) {
    vec2 at = in_picture + vec2(offset_px * PICTURE_PER_PX, 0.0);
    vec2 within = within_cell + vec2(offset_px * CELLS_PER_PX, 0.0);
    vec4 plate = texture(faceplate, at);
    float gain = plate.r, graticule = plate.g, room = plate.b, dither = plate.a;
    vec3 exposure = AMBIENT * room + LAMP * graticule;
    for (int layer = 0; layer < LAYERS; layer++) {
        vec4 cell = corners[layer];
        float scattered = cell.x + cell.y * within.x + (cell.z + cell.w * within.x) * within.y;
        float direct = LIT ? crt_direct_light(layer_sum(layer, at), SATURATION_MM2, graticule) : 0.0;
        exposure += COLOUR(layer) * ((direct + scattered) * gain);
    }
#if COLOUR_BEAM
    float strongest = crt_larger(crt_larger(exposure.r, exposure.g), exposure.b);
    for (int i = 0; i < 3; i++)
        exposure[i] = crt_keep_hue(exposure[i], strongest);
#endif
    return vec3(crt_tone(exposure.r, dither), crt_tone(exposure.g, dither), crt_tone(exposure.b, dither));
}

#if IN_FOURS
layout(location = 0) out ivec4 pixels;

int rgba_at(float offset_px) {
    ivec3 levels = ivec3(levels_at(offset_px));
    return levels.r | levels.g << 8 | levels.b << 16 | -1 << 24;
}

void main() {
    fetch_halo();
    pixels = ivec4(rgba_at(-1.5), rgba_at(-0.5), rgba_at(0.5), rgba_at(1.5));
}
#else
layout(location = 0) out vec4 pixel;

void main() {
    fetch_halo();
    pixel = vec4(floor(levels_at(0.0)) * (1.0 / 255.0), 1.0);
}
#endif
