/* Every setting of the instrument. crt_settings_table gives each its flag, range and help. */
#pragma once

#include "base/param.h"

/* In X/Y mode channel A drives X and channel B drives Y, so one pair of indices serves both. */
enum { CRT_A = 0, CRT_B = 1, CRT_X = 0, CRT_Y = 1 };

enum { CRT_LARGEST_SIDE_PX = 8192 };

typedef enum crt_reconstruction { CRT_SINC, CRT_INTERPOLATE, CRT_HOLD } crt_reconstruction;
typedef enum crt_coupling { CRT_DC, CRT_AC, CRT_GROUND } crt_coupling;
typedef enum crt_probe { CRT_PROBE_X1, CRT_PROBE_X10 } crt_probe;
typedef enum crt_integrator { CRT_EXACT, CRT_EULER, CRT_EXPLICIT_EULER } crt_integrator;
typedef enum crt_mode {
    CRT_MODE_AUTO,
    CRT_MODE_XY,
    CRT_MODE_A,
    CRT_MODE_B,
    CRT_MODE_DUAL,
    CRT_MODE_ADD
} crt_mode;
typedef enum crt_dual { CRT_ALTERNATE, CRT_CHOP } crt_dual;
typedef enum crt_slope { CRT_RISING, CRT_FALLING } crt_slope;
typedef enum crt_trigger_mode { CRT_TRIGGER_AUTO, CRT_TRIGGER_NORMAL, CRT_TRIGGER_SINGLE } crt_trigger_mode;
typedef enum crt_deflector { CRT_PLATES, CRT_YOKE } crt_deflector;

typedef struct crt_channel_settings {
    double volts_per_div, fine, position_div, coupling_hz;
    crt_coupling coupling;
    crt_probe probe;
    double trimmer_f;
    bool invert;
} crt_channel_settings;

typedef struct crt_amplifier_settings {
    double natural_hz; /* 0 follows the input with no lag. */
    double damping;
    double slew_div_per_s; /* 0 for no limit. */
    double clip_div;       /* 0 for no limit. */
} crt_amplifier_settings;

typedef struct crt_trigger_settings {
    int source; /* CRT_A or CRT_B. */
    crt_slope slope;
    crt_trigger_mode mode;
    double level_v, hysteresis_div, holdoff_s;
} crt_trigger_settings;

typedef struct crt_settings {
    crt_size size;
    double fps, view_width_div, view_height_div;

    crt_reconstruction reconstruction;
    int seed;
    double noise_v, z_gain, z_offset, z_delay_s;
    crt_channel_settings channel[2];

    crt_mode mode;
    crt_dual dual;
    double chop_hz, time_per_div_s, time_fine, x_position_div;
    bool magnify;
    crt_trigger_settings trigger;

    crt_amplifier_settings amplifier[2];
    crt_integrator integrator;
    double euler_step_s; /* 0 takes as many steps as accuracy needs. */

    crt_deflector deflector;
    double anode_v, rated_anode_v, plate_length_mm, plate_gap_mm, screen_distance_mm;
    double intensity, focus, astigmatism, spot_mm, spot_growth, rotation_deg;
    bool colour_beam; /* Red, green and blue light on a wall, in place of electrons on a phosphor. */

    int phosphor; /* An index into crt_phosphors. */
    double persistence_s, saturation, grain;

    bool graticule;
    double illumination, glow, halation, glass_mm, ambient, exposure;
} crt_settings;

extern const crt_param crt_settings_table[];

/* The table's initial values, which are the `ideal` preset. */
crt_settings crt_settings_ideal(void);

static inline double crt_sweep_magnification(const crt_settings *settings) {
    return settings->magnify ? 10 : 1;
}

/* Slow motion: frames shorten, and so does the eye's persistence in the beam's time. */
static inline void crt_settings_slow_down(crt_settings *settings, double speed) {
    settings->fps /= speed;
    settings->persistence_s *= speed;
}
