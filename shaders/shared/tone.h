/* From the phosphor's light to a pixel. Light is a density: the share of the beam that falls on a mm². */
#ifndef CRT_SHARED_TONE_H
#define CRT_SHARED_TONE_H

CRT_FN crt_real crt_saturate(crt_real light, float saturation_mm2) {
    light = crt_positive(light); /* The planes that it is summed from cancel only to rounding. */
    return light / (1.0F + light * saturation_mm2);
}

/* The graticule catches the halo, which crt_plate_gain allows for, but it shades the trace behind it. */
CRT_FN crt_real crt_behind_graticule(crt_real light, crt_real graticule) {
    return light / (1.0F + 2.6F * graticule);
}

/* The camera, for one colour: sqrt(E / (1 + E)), a soft shoulder and a gamma of 2. Each colour saturates by
 * itself, which is what whitens a bright core. It gives levels from 0 to 255, to be rounded down after adding
 * the dither, which is from 0 to 1. */
CRT_FN crt_real crt_tone(crt_real exposure, crt_real dither) {
    const float per_level2 = 1.0F / (255.0F * 255.0F);
    return exposure * crt_inverse_sqrt(exposure * (exposure * per_level2 + per_level2) + 1e-17F) + dither;
}

#endif
