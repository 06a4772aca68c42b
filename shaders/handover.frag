// Adds one group of the old planes to the new ones: see render/handover.h.
uniform sampler2D old_group;
uniform vec2 stretch;
uniform mat4 heirs[GROUPS];

layout(location = 0) out vec4 light[GROUPS];

#define INHERIT(group) light[group] = heirs[group] * old;

void main() {
    vec2 from_centre = (in_picture - 0.5) * stretch;
    vec4 old = texture(old_group, from_centre + 0.5) * float(all(lessThan(abs(from_centre), vec2(0.5))));
    FOR_GROUPS(INHERIT)
}
