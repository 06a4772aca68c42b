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

crt_look crt_look_for(const crt_settings *settings) {
    const crt_phosphor *phosphor = &crt_phosphors[settings->phosphor];
    crt_look look = {.saturation_mm2 = (float)settings->saturation};
    /* Light follows the beam's power. Whoever fits a dimmer phosphor makes up for half of it, in stops. */
    double gain = EXPOSURE_MM2 / USUAL_PLATE_GAIN * settings->exposure * settings->anode_v /
                  settings->rated_anode_v * sqrt(phosphor->luminance);
    float rgb[3] = {0};
    for (int layer = 0; layer < phosphor->layer_count; layer++) {
        crt_phosphor_colour(&phosphor->layers[layer], rgb);
        for (int i = 0; i < 3; i++)
            look.colour[layer][i] = (float)gain * (CROSSTALK + (1 - CROSSTALK) * rgb[i]);
    }
    double lamp = settings->graticule ? settings->illumination * settings->illumination : 0;
    for (int i = 0; i < 3; i++) {
        /* The filter in front of a tube is chosen to suit its lasting colour. */
        look.ambient[i] =
            (float)(FULL_AMBIENT * settings->ambient) * glass_tint[i] * (0.55F + 0.45F * rgb[i]);
        look.lamp[i] = (float)(FULL_LAMP * lamp) * lamp_colour[i];
    }
    return look;
}
