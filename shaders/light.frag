// The linear light, for measurement.
layout(location = 0) out float light_s;

void main() {
    float total = 0.0;
    for (int layer = 0; layer < LAYERS; layer++)
        total += layer_light(layer, in_picture);
    light_s = total * SECONDS_PER_DENSITY;
}
