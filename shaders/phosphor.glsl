// Reads the light that each layer of the phosphor gave off during the frame.
uniform sampler2D planes[GROUPS];
uniform vec4 emission[LAYERS * GROUPS];
uniform float saturation_mm2;

#define FETCH(group) stored[group] = texelFetch(planes[group], px, 0);

void read_phosphor(ivec2 px, out float light[LAYERS]) {
    vec4 stored[GROUPS];
    FOR_GROUPS(FETCH)
    for (int layer = 0; layer < LAYERS; layer++) {
        float sum = 0.0;
        for (int group = 0; group < GROUPS; group++)
            sum += dot(stored[group], emission[layer * GROUPS + group]);
        light[layer] = crt_saturate(sum, saturation_mm2);
    }
}
