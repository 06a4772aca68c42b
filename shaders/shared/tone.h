/* From the phosphor's light to a pixel. Light is a density: the share of the beam that falls on a mm². */
#ifndef CRT_SHARED_TONE_H
#define CRT_SHARED_TONE_H

CRT_FN crt_real crt_saturate(crt_real light, float saturation_mm2) {
    light = crt_positive(light); /* The planes that it is summed from cancel only to rounding. */
    return light / (1.0F + light * saturation_mm2);
}

/* The graticule shades the trace behind it, and catches the light that is scattered in the glass. */
CRT_FN crt_real crt_through_glass(crt_real light, crt_real halo, crt_real grain, crt_real graticule) {
    return (light * (2.0F - 0.6F * graticule) + halo * (2.0F + 3.0F * graticule)) * grain;
}

/* The room light that the unlit powder sends back. */
CRT_FN crt_real crt_powder_light(crt_real room, crt_real grain, crt_real graticule) {
    return room * (0.5F + grain) * (1.0F - 0.85F * graticule);
}

/* The camera, for one colour: sqrt(E / (1 + E)), a soft shoulder and a gamma of 2. Each colour saturates by
 * itself, which is what whitens a bright core. The dither is below one level, so black stays black. */
CRT_FN crt_real crt_tone(crt_real exposure, crt_real dither) {
    return exposure * crt_inverse_sqrt(exposure * exposure + (exposure + 1e-12F)) +
           (dither - 0.5F) * (0.98F / 255.0F);
}

#endif
