// Reads the light that a layer of the phosphor gave off during the frame.
// Constants, shared by the passes that use this:
#define AMBIENT constant[0].rgb
#define SATURATION_MM2 constant[0].a
#define LAMP constant[1].rgb
#define SECONDS_PER_DENSITY constant[1].a
#define HALO_PER_CELL constant[2].xy
#define PICTURE_PER_PX constant[2].z
#define CELLS_PER_PX constant[2].w
#define COLOUR(layer) constant[3 + (layer) * (1 + GROUPS)].rgb
#define EMISSION(layer, group) constant[4 + (layer) * (1 + GROUPS) + (group)]

uniform sampler2D planes[GROUPS];

#define ADD_GROUP(group) sum += dot(texture(planes[group], at), EMISSION(layer, group));

float layer_sum(int layer, vec2 at) {
    float sum = 0.0;
    FOR_GROUPS(ADD_GROUP)
    return sum;
}
