// Blending multiplies each plane of the phosphor by what it keeps over a frame.
uniform vec4 keep[GROUPS];

layout(location = 0) out vec4 factor[GROUPS];

#define KEEP(group) factor[group] = keep[group];

void main() {
    FOR_GROUPS(KEEP)
}
