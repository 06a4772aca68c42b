// Runs once for each size of picture.
// Constants: the picture's size in pixels; then a pixel's size in mm, the grain, and 1 for a graticule.
layout(location = 0) out vec4 faceplate;

void main() {
    vec2 size_px = constant[0].xy, px = floor(gl_FragCoord.xy);
    float px_mm = constant[1].x;
    vec2 from_centre_px = px + 0.5 - 0.5 * size_px;
    vec2 mm = from_centre_px * px_mm, across_picture = 2.0 * from_centre_px / size_px;
    float grain = crt_grain(mm.x, mm.y, px_mm, constant[1].y);
    float graticule = constant[1].z * crt_graticule(mm.x, mm.y, px_mm);
    faceplate = vec4(crt_plate_gain(grain, graticule), graticule,
                     crt_plate_ambient(crt_room_light(across_picture.x, across_picture.y), grain, graticule),
                     crt_plate_dither(px.x, px.y));
}
