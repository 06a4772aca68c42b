/* From the phosphor's light to a pixel. Light is a density: the share of the beam that falls on a mm². */
#ifndef CRT_SHARED_TONE_H
#define CRT_SHARED_TONE_H

CRT_FN float crt_saturate(float light, float saturation_mm2) {
    light = crt_max(light, 0.0F); /* The planes that it is summed from cancel only to rounding. */
    return light / (1.0F + light * saturation_mm2);
}

/* The graticule shades the trace behind it, and catches the light that is scattered in the glass. */
CRT_FN float crt_through_glass(float light, float halo, float grain, float graticule) {
    return (light * (1.0F - 0.3F * graticule) + halo * (1.0F + 1.5F * graticule)) * 2.0F * grain;
}

/* The room light that the unlit powder sends back. */
CRT_FN float crt_powder_light(float room, float grain, float graticule) {
    return room * (0.5F + grain) * (1.0F - 0.85F * graticule);
}

/* The camera, for one colour: a soft shoulder and a gamma of 2. Each colour saturates by itself, which is
 * what whitens a bright core. The dither is below one level, so black stays black. */
CRT_FN float crt_tone(float exposure, float dither) {
    return crt_sqrt(exposure / (1.0F + exposure)) + (dither - 0.5F) * (0.98F / 255.0F);
}

#endif
