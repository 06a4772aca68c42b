// Blending multiplies each plane of the phosphor by what it keeps over a frame.
// Constants: that factor, for each group.
layout(location = 0) out vec4 factor[GROUPS];

#define KEEP(group) factor[group] = constant[group];

void main() {
    FOR_GROUPS(KEEP)
}
