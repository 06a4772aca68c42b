/* What never changes on the screen: graticule, powder and room light. Positions are in mm from the centre. */
#ifndef CRT_SHARED_FACEPLATE_H
#define CRT_SHARED_FACEPLATE_H

#define CRT_RULE_MM 0.2F
#define CRT_GRAIN_MM 0.12F

/* From 0 to 1, the same for the same whole numbers x and y in -32768 to 32767. */
CRT_FN float crt_speckle(float x, float y) {
    crt_uint bits = crt_to_uint(x + 32768.0F) * 65536U + crt_to_uint(y + 32768.0F);
    bits = (bits ^ (bits >> 16U)) * 0x7FEB352DU;
    bits = (bits ^ (bits >> 15U)) * 0x846CA68BU;
    return crt_to_float((bits ^ (bits >> 16U)) >> 8U) * (1.0F / 16777216.0F);
}

/* How much of a pixel lies within `half_width_mm` of a line that is `offset_mm` away. The pixel is taken a
 * little wide, so that lines look alike wherever they fall. */
CRT_FN float crt_cover(float offset_mm, float half_width_mm, float px_mm) {
    float reach_mm = 0.7F * px_mm, away_mm = crt_abs(offset_mm);
    float overlap_mm =
        crt_min(away_mm + reach_mm, half_width_mm) - crt_max(away_mm - reach_mm, -half_width_mm);
    return crt_max(overlap_mm, 0.0F) / (2.0F * reach_mm);
}

CRT_FN float crt_rules(float at_mm, float pitch_mm, float px_mm) {
    return crt_cover(at_mm - pitch_mm * crt_floor(at_mm / pitch_mm + 0.5F), 0.5F * CRT_RULE_MM, px_mm);
}

/* Ten divisions by eight, with fifths along the axes and the dotted 0% and 100% lines for rise times. */
CRT_FN float crt_graticule(float x_mm, float y_mm, float px_mm) {
    float inside = crt_cover(x_mm, 50.0F + 0.5F * CRT_RULE_MM, px_mm) *
                   crt_cover(y_mm, 40.0F + 0.5F * CRT_RULE_MM, px_mm);
    float grid = crt_max(crt_rules(x_mm, 10.0F, px_mm), crt_rules(y_mm, 10.0F, px_mm));
    float x_fifths = crt_rules(x_mm, 2.0F, px_mm), y_fifths = crt_rules(y_mm, 2.0F, px_mm);
    float ticks = crt_max(x_fifths * crt_cover(y_mm, 1.0F, px_mm), y_fifths * crt_cover(x_mm, 1.0F, px_mm));
    float dots = x_fifths * crt_cover(crt_abs(y_mm) - 25.0F, 0.75F * CRT_RULE_MM, px_mm);
    return crt_max(crt_min(grid, inside), crt_min(crt_max(ticks, dots), inside));
}

/* The powder's efficiency, about 0.5. Pixels wider than the grains average them away. */
CRT_FN float crt_grain(float x_mm, float y_mm, float px_mm, float amount) {
    float cell_mm = crt_max(CRT_GRAIN_MM, px_mm);
    float x = x_mm / cell_mm, y = y_mm / cell_mm, left = crt_floor(x), below = crt_floor(y);
    float across = x - left, up = y - below;
    float low = crt_speckle(left, below) * (1.0F - across) + crt_speckle(left + 1.0F, below) * across;
    float high =
        crt_speckle(left, below + 1.0F) * (1.0F - across) + crt_speckle(left + 1.0F, below + 1.0F) * across;
    return 0.5F + (low + (high - low) * up - 0.5F) * amount * CRT_GRAIN_MM / cell_mm;
}

/* Room light comes from above, and the bezel shades the edges. x and y are -1 to 1 over the picture. */
CRT_FN float crt_room_light(float x, float y) {
    float x4 = x * x * x * x, y4 = y * y * y * y;
    float shade = (1.0F - 0.55F * x4 * x4) * (1.0F - 0.55F * y4 * y4);
    float from_lamp = (x + 0.3F) * (x + 0.3F) + (y - 0.45F) * (y - 0.45F);
    return shade / (1.0F + 0.45F * from_lamp);
}

/* The next two are stored for each pixel, as shares of their largest values, which render/look.c allows for.
 */

/* How much of the phosphor's light gets out. The graticule catches what is scattered in the glass. */
CRT_FN float crt_plate_gain(float grain, float graticule) {
    return grain * (0.4F + 0.6F * graticule);
}

/* The room light that the unlit powder sends back. */
CRT_FN float crt_plate_ambient(float room, float grain, float graticule) {
    return room * (0.5F + grain) * (1.0F - 0.85F * graticule) * (1.0F / 1.5F);
}

/* Below 1 by more than the error of a fast inverse square root, so that white cannot overflow. */
CRT_FN float crt_plate_dither(float x_px, float y_px) {
    return 0.04F + 0.86F * crt_speckle(y_px, x_px);
}

#endif
