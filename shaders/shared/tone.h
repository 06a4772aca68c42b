/* From the phosphor's light to a pixel. Light is a density: the share of the beam that falls on a mm². */
#ifndef CRT_SHARED_TONE_H
#define CRT_SHARED_TONE_H

/* `dimming` divides the result too, which saves a second division. */
CRT_FN crt_real crt_saturate_dimmed(crt_real light, float saturation_mm2, crt_real dimming) {
    light = crt_positive(light); /* The planes that it is summed from cancel only to rounding. */
    return light / ((1.0F + light * saturation_mm2) * dimming);
}

CRT_FN crt_real crt_saturate(crt_real light, float saturation_mm2) {
    return crt_saturate_dimmed(light, saturation_mm2, crt_all(1.0F));
}

/* The graticule catches the halo, which crt_plate_gain allows for, but it shades the trace behind it. */
CRT_FN crt_real crt_direct_light(crt_real light, float saturation_mm2, crt_real graticule) {
    return crt_saturate_dimmed(light, saturation_mm2, 1.0F + 2.6F * graticule);
}

/* Left to crt_tone, a bright orange would turn yellow. This holds a colour beam's weaker colours back in step
 * with its `strongest`, until that is so far overexposed that they spill through and the core turns white. */
CRT_FN crt_real crt_keep_hue(crt_real exposure, crt_real strongest) {
    crt_real spill = 1.0F + strongest * (1.0F / 12.0F);
    return exposure * spill / (spill + (strongest - exposure));
}

CRT_FN crt_real crt_larger(crt_real a, crt_real b) {
    return a + crt_positive(b - a);
}

/* The camera, for one colour: sqrt(E / (1 + E)), a soft shoulder and a gamma of 2. Each colour saturates by
 * itself, which is what whitens a bright core. It gives levels from 0 to 255, to be rounded down after adding
 * the dither, which is from 0 to 1. */
CRT_FN crt_real crt_tone(crt_real exposure, crt_real dither) {
    const float per_level2 = 1.0F / (255.0F * 255.0F);
    return exposure * crt_inverse_sqrt(exposure * (exposure * per_level2 + per_level2) + 1e-17F) + dither;
}

#endif
