#include "app/lesson/instruments.h"

#include "base/numeric.h"
#include "sim/tube.h"

#include <complex.h>

enum {
    LAST = CRT_OBSERVED_POINTS - 1,
    NONE = CRT_OBSERVED_POINTS,
    HALF = CRT_OBSERVED_POINTS / 2,
    LAP_PROBES = 64
};

#define READING(name)                                                                                        \
    static double name(const crt_observation *seen, const double *of __attribute__((unused)))

READING(top) {
    return seen->path.channel[CRT_Y].max_v;
}

READING(bottom) {
    return seen->path.channel[CRT_Y].min_v;
}

READING(height) {
    return top(seen, of) - bottom(seen, of);
}

READING(width) {
    return seen->path.channel[CRT_X].max_v - seen->path.channel[CRT_X].min_v;
}

READING(y_mean) {
    return seen->path.channel[CRT_Y].mean_v;
}

READING(y_rms) {
    return seen->path.channel[CRT_Y].rms_v;
}

static double frequency_hz(const crt_observation *seen, int axis) {
    double hz = seen->path.channel[axis].frequency_hz;
    return hz > 0 ? hz : NAN;
}

READING(x_repeats) {
    return frequency_hz(seen, CRT_X);
}

READING(y_repeats) {
    return frequency_hz(seen, CRT_Y);
}

READING(y_lead) {
    return seen->path.phase_deg;
}

/* `place` counts points, and may lie between two. */
static crt_beam_point between(const crt_observation *seen, double place) {
    if (!(place >= 0 && place <= LAST))
        return (crt_beam_point){NAN, NAN, NAN, NAN};
    const crt_beam_point *from = &seen->points[CRT_MIN((int)place, LAST - 1)], *to = from + 1;
    float share = (float)(place - (double)(from - seen->points));
    return (crt_beam_point){.x_div = from->x_div + share * (to->x_div - from->x_div),
                            .y_div = from->y_div + share * (to->y_div - from->y_div)};
}

static double place_at(const crt_observation *seen, double time_s) {
    return time_s / seen->watch_s * LAST;
}

READING(y_at) {
    return between(seen, place_at(seen, of[0])).y_div;
}

READING(swing) {
    double first = place_at(seen, of[0]), last = place_at(seen, of[1]), low = NAN, high = NAN;
    for (int i = 0; i <= LAST; i++)
        if (i >= first && i <= last) {
            low = fmin(low, seen->points[i].y_div);
            high = fmax(high, seen->points[i].y_div);
        }
    return high - low;
}

READING(travel) {
    double length_div = 0;
    for (const crt_beam_point *point = seen->points; point < seen->points + LAST; point++)
        length_div += hypotf(point[1].x_div - point->x_div, point[1].y_div - point->y_div);
    return length_div;
}

/* How far the path lies from itself `lag` points later, on average over the first half of the watch. */
static double mismatch_div(const crt_observation *seen, int lag) {
    double sum = 0;
    for (const crt_beam_point *point = seen->points; point < seen->points + HALF; point += HALF / LAP_PROBES)
        sum += fabsf(point[lag].x_div - point->x_div) + fabsf(point[lag].y_div - point->y_div);
    return sum / LAP_PROBES;
}

/* Unlike a count of crossings, this suits a path of any intricacy. */
READING(lap_time) {
    double parted_div = 0.05 * (width(seen, of) + height(seen, of)), least_div = parted_div / 4, best = NAN;
    int lag = 1;
    while (lag < HALF && mismatch_div(seen, lag) < parted_div)
        lag++;
    for (; lag < HALF; lag++) {
        double apart_div = mismatch_div(seen, lag);
        if (apart_div > parted_div && !isnan(best))
            break;
        best = apart_div < least_div ? lag : best;
        least_div = fmin(apart_div, least_div);
    }
    return best * seen->watch_s / LAST;
}

/* The first place after `from` at which Y rises through the level. */
static double rise_through(const crt_observation *seen, double level_div, double from) {
    for (int i = isnan(from) ? LAST : (int)from; i < LAST; i++) {
        double before = seen->points[i].y_div, after = seen->points[i + 1].y_div;
        if (before < level_div && after >= level_div)
            return i + (level_div - before) / (after - before);
    }
    return NAN;
}

READING(rise_time) {
    double low = seen->points[0].y_div, rise = seen->points[LAST].y_div - low;
    double places = rise_through(seen, low + 0.9 * rise, 0) - rise_through(seen, low + 0.1 * rise, 0);
    return places * seen->watch_s / LAST;
}

/* Prony's method: free ringing obeys d[n+2] = a d[n+1] + b d[n], and grows as the larger root of that. */
READING(growth) {
    double d[4];
    for (int n = 0; n < 4; n++)
        d[n] = y_at(seen, &(double){of[0] + (n + 1) * of[1]}) - y_at(seen, &(double){of[0] + n * of[1]});
    double determinant = d[1] * d[1] - d[0] * d[2];
    double a = (d[1] * d[2] - d[0] * d[3]) / determinant, b = (d[1] * d[3] - d[2] * d[2]) / determinant;
    return cabs(fabs(a) + csqrt(a * a + 4 * b)) / 2;
}

static bool is_lit(const crt_observation *seen, int point) {
    return point <= LAST && seen->points[point].intensity > 0;
}

/* The first point of the next sweep after `from`, or NONE. */
static int sweep_after(const crt_observation *seen, int from) {
    for (int i = from + 1; i <= LAST; i++)
        if (is_lit(seen, i) && !is_lit(seen, i - 1))
            return i;
    return NONE;
}

READING(sweep_start) {
    return between(seen, sweep_after(seen, 0)).y_div;
}

READING(sweep_slope) {
    int start = sweep_after(seen, 0);
    crt_beam_point from = between(seen, start), to = between(seen, start + 1.0);
    return (to.y_div - from.y_div) / (to.x_div - from.x_div);
}

READING(sweep_spread) {
    double spread_div = NAN;
    int first = sweep_after(seen, 0);
    for (int other = sweep_after(seen, first); other != NONE; other = sweep_after(seen, other))
        for (int i = 0; is_lit(seen, first + i) && is_lit(seen, other + i); i++)
            spread_div =
                fmax(spread_div, fabsf(seen->points[first + i].y_div - seen->points[other + i].y_div));
    return spread_div;
}

/* The sweep's speed times the time between rising crossings, since a whole cycle need not lie in one sweep.
 */
READING(cycle_width) {
    int start = sweep_after(seen, 0), end = start;
    while (is_lit(seen, end + 1))
        end++;
    double div_per_place = (double)(between(seen, end).x_div - between(seen, start).x_div) / (end - start);
    return div_per_place * place_at(seen, 1 / frequency_hz(seen, CRT_Y));
}

READING(plate_drive) {
    crt_settings settings = seen->bench->settings;
    settings.deflector = CRT_PLATES;
    return CRT_MM_PER_DIV * crt_tube_gain(&settings) / crt_plate_sensitivity_mm_per_v(&settings);
}

/* A frame's light between the two values of X in `of`. */
static double strip(const crt_observation *seen, int frame, const double *of) {
    double sum = 0, per_div = CRT_OBSERVED_COLUMNS / CRT_OBSERVED_WIDTH_DIV;
    for (int column = 0; column < CRT_OBSERVED_COLUMNS; column++) {
        double left = column - CRT_OBSERVED_COLUMNS / 2.0;
        double covered = fmin(left + 1, of[1] * per_div) - fmax(left, of[0] * per_div);
        sum += fmax(covered, 0) * seen->light[frame][column];
    }
    return sum;
}

READING(light) {
    double sum = 0;
    for (int frame = 0; frame < CRT_OBSERVED_FRAMES; frame++)
        sum += strip(seen, frame, of);
    return sum / CRT_OBSERVED_FRAMES;
}

READING(last_light) {
    return strip(seen, CRT_OBSERVED_FRAMES - 1, of);
}

READING(flicker) {
    double dimmest = INFINITY, brightest = 0;
    for (int frame = 0; frame < CRT_OBSERVED_FRAMES; frame++) {
        dimmest = fmin(dimmest, strip(seen, frame, of));
        brightest = fmax(brightest, strip(seen, frame, of));
    }
    return 1 - dimmest / brightest;
}

#define BEAM(name, argument_count)                                                                           \
    { #name, argument_count, CRT_OF_BEAM, name }
#define LIGHT(name)                                                                                          \
    { #name, 2, CRT_OF_LIGHT, name }

/* clang-format off */
const crt_instrument crt_instruments[] = {
    BEAM(top, 0), BEAM(bottom, 0), BEAM(height, 0), BEAM(width, 0), BEAM(y_mean, 0), BEAM(y_rms, 0),
    BEAM(x_repeats, 0), BEAM(y_repeats, 0), BEAM(y_lead, 0), BEAM(travel, 0), BEAM(lap_time, 0), BEAM(plate_drive, 0),
    BEAM(y_at, 1), BEAM(swing, 2), BEAM(rise_time, 0), BEAM(growth, 2),
    BEAM(sweep_start, 0), BEAM(sweep_slope, 0), BEAM(sweep_spread, 0), BEAM(cycle_width, 0),
    LIGHT(light), LIGHT(last_light), LIGHT(flicker),
    {0}};
/* clang-format on */
