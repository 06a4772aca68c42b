// The linear light, for measurement.
layout(location = 0) out float light_s;

void main() {
    float total = 0.0;
    for (int layer = 0; layer < LAYERS; layer++)
        total += crt_saturate(layer_sum(layer, in_picture), SATURATION_MM2);
    light_s = total * SECONDS_PER_DENSITY;
}
