// Blending adds a mark's light to each plane of the phosphor.
noperspective in vec2 from_middle;
flat in float half_length;
flat in vec4 weight[GROUPS];

layout(location = 0) out vec4 dose[GROUPS];

#define DOSE(group) dose[group] = weight[group] * light;

void main() {
    float light = crt_line_light(from_middle.x, from_middle.y, half_length);
    FOR_GROUPS(DOSE)
}
