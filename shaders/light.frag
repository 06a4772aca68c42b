// The linear light, for measurement.
in vec2 at_px;

uniform float seconds_per_density;

layout(location = 0) out float light_s;

void main() {
    float light[LAYERS];
    read_phosphor(ivec2(at_px), light);
    float total = 0.0;
    for (int layer = 0; layer < LAYERS; layer++)
        total += light[layer];
    light_s = total * seconds_per_density;
}
