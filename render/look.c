#include "render/look.h"

#include <math.h>

/* Puts a figure of about half a metre of line on the shoulder of the tone curve. */
#define EXPOSURE_MM2 800.0
#define USUAL_PLATE_GAIN 0.2 /* Of crt_plate_gain, on even powder. */
/* A camera's colour filters overlap, so enough light of any colour turns white. */
#define CROSSTALK 0.045F
#define FULL_AMBIENT 0.0675
#define FULL_LAMP 0.45

static const float lamp_colour[3] = {1.0F, 0.66F, 0.34F}; /* A small filament bulb. */
static const float glass_tint[3] = {0.42F, 0.62F, 0.66F};
static const float wall_tint[3] = {0.46F, 0.46F, 0.56F};
/* A single wavelength misses most of the filters' overlap, but blue needs some to be seen on a monitor at
 * all. Together they make a neutral white. */
static const float laser_colours[CRT_PRIMARIES][3] = {
    {1.0F, 0.008F, 0.008F}, {0.008F, 0.968F, 0.016F}, {0.016F, 0.048F, 1.0F}};

static void light_phosphor(crt_look *look, const crt_settings *settings, double gain) {
    const crt_phosphor *phosphor = crt_phosphor_in_use(settings);
    /* Light follows the beam's power. Whoever fits a dimmer phosphor makes up for half of it, in stops. */
    gain = gain * settings->anode_v / settings->rated_anode_v * sqrt(phosphor->luminance);
    float rgb[3] = {0};
    for (int layer = 0; layer < phosphor->layer_count; layer++) {
        crt_phosphor_colour(&phosphor->layers[layer], rgb);
        for (int i = 0; i < 3; i++)
            look->colour[layer][i] = (float)gain * (CROSSTALK + (1 - CROSSTALK) * rgb[i]);
    }
    for (int i = 0; i < 3; i++) /* The filter in front of a tube is chosen to suit its lasting colour. */
        look->ambient[i] =
            (float)(FULL_AMBIENT * settings->ambient) * glass_tint[i] * (0.55F + 0.45F * rgb[i]);
}

static void light_wall(crt_look *look, const crt_settings *settings, double gain) {
    for (int i = 0; i < 3; i++) {
        for (int primary = 0; primary < CRT_PRIMARIES; primary++)
            look->colour[primary][i] = (float)gain * laser_colours[primary][i];
        look->ambient[i] = (float)(FULL_AMBIENT * settings->ambient) * wall_tint[i];
    }
}

crt_look crt_look_for(const crt_settings *settings) {
    crt_look look = {.saturation_mm2 = crt_saturation_mm2(settings)};
    double gain = EXPOSURE_MM2 / USUAL_PLATE_GAIN * settings->exposure;
    if (settings->colour_beam)
        light_wall(&look, settings, gain);
    else
        light_phosphor(&look, settings, gain);
    double lamp = settings->graticule ? settings->illumination * settings->illumination : 0;
    for (int i = 0; i < 3; i++)
        look.lamp[i] = (float)(FULL_LAMP * lamp) * lamp_colour[i];
    return look;
}
