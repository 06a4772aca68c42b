// A quad round each mark (render/plan.h), wide enough for the spot.
uniform samplerBuffer marks;
uniform vec2 size_px;
uniform vec2 sigma_px;

noperspective out vec2 from_middle; // Along and across the mark, in standard deviations of the spot.
flat out float half_length;
flat out vec4 weight[GROUPS];

void main() {
    int first = (gl_VertexID >> 2) * (1 + GROUPS);
    vec4 place = texelFetch(marks, first);
    for (int group = 0; group < GROUPS; group++)
        weight[group] = texelFetch(marks, first + 1 + group);
    half_length = length(place.zw);
    vec2 along = place.zw / half_length;
    vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) * 2.0 - 1.0;
    from_middle = corner * vec2(half_length + CRT_SPOT_REACH, CRT_SPOT_REACH);
    vec2 at_px = place.xy + (along * from_middle.x + vec2(-along.y, along.x) * from_middle.y) * sigma_px;
    gl_Position = vec4(at_px / size_px * 2.0 - 1.0, 0.0, 1.0);
}
