#include "sim/tube.h"

#include "base/numeric.h"

#define ELECTRON_REST_V 510998.95
#define FWHM_PER_SIGMA 2.354820045
#define DEFOCUS_SIGMA_MM 1.0 /* At either end of the focus control. */
#define FINEST_SIGMA_PX 0.58 /* Pixels sum a narrower Gaussian to a total that depends on where it sits. */

enum { RAIL_BISECTIONS = 8 };

static double lorentz_factor(double anode_v) {
    return 1 + anode_v / ELECTRON_REST_V;
}

double crt_electron_speed(double anode_v) {
    double gamma = lorentz_factor(anode_v);
    return sqrt(1 - 1 / (gamma * gamma));
}

double crt_plate_sensitivity_mm_per_v(const crt_settings *settings) {
    double gamma = lorentz_factor(settings->anode_v);
    return settings->plate_length_mm * settings->screen_distance_mm /
           (2 * settings->plate_gap_mm * settings->anode_v) * 2 * gamma / (gamma + 1);
}

/* A magnetic field bends the beam in inverse proportion to its momentum. */
static double yoke_sensitivity(const crt_settings *settings) {
    return settings->screen_distance_mm /
           (lorentz_factor(settings->anode_v) * crt_electron_speed(settings->anode_v));
}

double crt_tube_gain(const crt_settings *settings) {
    crt_settings calibrated = crt_settings_ideal();
    calibrated.anode_v = settings->rated_anode_v;
    if (settings->deflector == CRT_YOKE)
        return yoke_sensitivity(settings) / yoke_sensitivity(&calibrated);
    return crt_plate_sensitivity_mm_per_v(settings) / crt_plate_sensitivity_mm_per_v(&calibrated);
}

crt_optics crt_tube_optics(const crt_settings *settings) {
    double width_px = settings->size.width_px, height_px = settings->size.height_px;
    double px_per_mm =
        fmin(width_px / settings->view_width_div, height_px / settings->view_height_div) / CRT_MM_PER_DIV;
    crt_optics optics = {px_per_mm, {width_px / 2 / px_per_mm, height_px / 2 / px_per_mm}, {0, 0}};
    double focused_mm =
        settings->spot_mm / FWHM_PER_SIGMA * sqrt(1 + settings->spot_growth * (settings->intensity - 1));
    for (int axis = CRT_X; axis <= CRT_Y; axis++) {
        /* With astigmatism the two axes come to focus on either side of the screen. */
        double defocus_mm =
            DEFOCUS_SIGMA_MM * (settings->focus + (axis == CRT_X ? 1 : -1) * settings->astigmatism);
        double sigma_px = hypot(focused_mm, defocus_mm) * px_per_mm;
        optics.sigma_mm[axis] = fmax(sqrt(sigma_px * sigma_px + 1.0 / 12), FINEST_SIGMA_PX) / px_per_mm;
    }
    return optics;
}

void crt_tube_configure(crt_tube *tube, const crt_settings *settings) {
    double gain = crt_tube_gain(settings), angle = crt_radians(settings->rotation_deg);
    for (int axis = CRT_X; axis <= CRT_Y; axis++)
        tube->rail_div[axis] =
            settings->amplifier[axis].clip_div > 0 ? settings->amplifier[axis].clip_div : INFINITY;
    tube->cosine = gain * cos(angle);
    tube->sine = gain * sin(angle);
    tube->intensity = settings->intensity;
}

static void deflect(const crt_tube *tube, const crt_stroke *stroke) {
    if (tube->cosine == 1 && tube->sine == 0 && tube->intensity == 1) {
        tube->screen.take(tube->screen.context, stroke);
        return;
    }
    crt_stroke bent = *stroke;
    bent.div[CRT_X] = crt_cubic_mix(stroke->div[CRT_X], tube->cosine, stroke->div[CRT_Y], -tube->sine);
    bent.div[CRT_Y] = crt_cubic_mix(stroke->div[CRT_X], tube->sine, stroke->div[CRT_Y], tube->cosine);
    bent.z_from *= tube->intensity;
    bent.z_to *= tube->intensity;
    tube->screen.take(tube->screen.context, &bent);
}

static bool is_within(crt_cubic div, double rail_div) {
    return fabs(div.c0) + crt_cubic_reach(div) <= rail_div;
}

static bool may_meet(crt_cubic div, double rail_div) {
    return fabs(fabs(div.c0) - rail_div) < crt_cubic_reach(div);
}

/* Bisects towards the instant at which an axis meets its rail. */
static void clip(const crt_tube *tube, const crt_stroke *stroke, int bisections) {
    double middle_s = (stroke->start_s + stroke->end_s) / 2;
    if (bisections > 0 && middle_s > stroke->start_s && middle_s < stroke->end_s &&
        (may_meet(stroke->div[CRT_X], tube->rail_div[CRT_X]) ||
         may_meet(stroke->div[CRT_Y], tube->rail_div[CRT_Y]))) {
        crt_stroke half = crt_stroke_between(stroke, stroke->start_s, middle_s);
        clip(tube, &half, bisections - 1);
        half = crt_stroke_between(stroke, middle_s, stroke->end_s);
        clip(tube, &half, bisections - 1);
        return;
    }
    crt_stroke clipped = *stroke;
    for (int axis = CRT_X; axis <= CRT_Y; axis++) {
        crt_cubic div = stroke->div[axis];
        double rail = tube->rail_div[axis], end = crt_cubic_end(div);
        if (!is_within(div, rail))
            clipped.div[axis] = crt_cubic_line(CRT_CLAMP(div.c0, -rail, rail), CRT_CLAMP(end, -rail, rail));
    }
    deflect(tube, &clipped);
}

void crt_tube_take(void *tube, const crt_stroke *stroke) {
    const double *rail_div = ((const crt_tube *)tube)->rail_div;
    if (is_within(stroke->div[CRT_X], rail_div[CRT_X]) && is_within(stroke->div[CRT_Y], rail_div[CRT_Y]))
        deflect(tube, stroke);
    else
        clip(tube, stroke, RAIL_BISECTIONS);
}
