#include "loopback/inspect/inspect.h"

#include "base/numeric.h"
#include "loopback/beam/kernel.h"
#include "loopback/inspect/refresh.h"

/* Looking at every third output of the filter sees all its power: no frequency that it passes aliases to DC.
 */
enum { LONGEST_WINDOW_FRAMES = 1 << 20, NYQUIST_STRIDE = 3, REACH = CRT_SINC_TAPS / 2 };

static const double window_s = 0.5;
/* The top code of 16 bits is a little under 1, and rounding leaves a full-scale wave a little over. */
static const float rail = 0.9999F, rounding = 1e-4F;
/* Reconstruction is good to about this. */
static const float between_margin = 0.005F;
/* About two spots' widths, in volts. */
static const float parked_radius = 0.02F;

typedef struct inspector {
    crt_track track;
    const crt_inspect_limits *limits;
    crt_inspection *result;
    double rate_hz;
    crt_kernel high_pass;
    crt_refresh_meter *meter;
    struct {
        float x, y;
        int64_t first, last;
        double dose_frames;
    } spot; /* Where the lit beam has stayed. */
} inspector;

/* The frames from `first`, with REACH more on either side. */
typedef struct window {
    int64_t first;
    int count;
    const float *planes[CRT_PLANE_COUNT];
} window;

static void note(const inspector *self, crt_flaw flaw, int64_t first, int64_t count, double value,
                 bool beyond_limit) {
    crt_time_span when = {(double)first / self->rate_hz, (double)(first + count) / self->rate_hz};
    crt_finding_note(&self->result->findings[flaw], when, value, beyond_limit);
}

static void check_samples(const inspector *self, const window *part) {
    for (int i = 0; i < part->count; i++)
        if (part->planes[CRT_Z][i] < 0)
            note(self, CRT_FLAW_BAD_SAMPLES, part->first + i, 1, 1, true);
}

static float peak_near(const float *sample) {
    const crt_kernel *kernels = crt_sinc_kernels();
    float peak = 0;
    for (int quarter = 1; quarter <= 2; quarter++) {
        int phase = quarter * CRT_SINC_PHASES / 4;
        float after = fabsf(crt_kernel_apply(&kernels[phase], sample));
        float before = fabsf(crt_kernel_apply(&kernels[CRT_SINC_PHASES - phase], sample - 1));
        peak = CRT_MAX(peak, CRT_MAX(before, after));
    }
    return peak;
}

/* A slow wave at full scale rests on the top code too, but it leaves by the smallest of steps. */
static bool is_cut_off(const float *sample) {
    return sample[-1] == sample[0] && sample[1] == sample[0] && fabsf(sample[0]) >= rail &&
           (fabsf(sample[2] - sample[0]) > 2 * rounding || fabsf(sample[-2] - sample[0]) > 2 * rounding);
}

static void check_peak(const inspector *self, const float *sample, int64_t frame) {
    float size = fabsf(sample[0]), before = fabsf(sample[-1]), after = fabsf(sample[1]);
    float limit = (float)self->limits->peak;
    if (size > limit + rounding || (limit <= 1 && is_cut_off(sample))) {
        note(self, CRT_FLAW_CLIPPING, frame, 1, size, true);
        return;
    }
    bool is_crest = size >= before && size >= after && (sample[0] != sample[-1] || sample[0] != sample[1]);
    bool has_neighbours = frame >= REACH && frame + REACH < self->track.end;
    float peak = is_crest && has_neighbours ? peak_near(sample) : 0;
    if (peak > limit + between_margin)
        note(self, CRT_FLAW_CLIPPING_BETWEEN, frame, 1, peak, true);
}

static void check_peaks(const inspector *self, const window *part) {
    /* Only a contrived signal more than doubles between its samples. */
    float suspect = (float)self->limits->peak / 2, peak = (float)self->result->peak;
    for (int i = 0; i < part->count; i++)
        for (int axis = 0; axis < CRT_AXIS_COUNT; axis++) {
            float size = fabsf(part->planes[axis][i]);
            peak = CRT_MAX(peak, size);
            if (size > suspect && part->planes[CRT_Z][i] >= 0)
                check_peak(self, part->planes[axis] + i, part->first + i);
        }
    self->result->peak = peak;
}

/* A coupling capacitor takes away the mean, blanked travel and all. The taper keeps a part of a redraw at
 * either end from counting as a mean. */
static void check_dc(const inspector *self, const window *part) {
    double x = 0, y = 0, total = 0, step = 1.0 / part->count;
    for (int i = 0; i < part->count; i++) {
        double along = (i + 0.5) * step, arch = along * (1 - along), weight = arch * arch;
        x += weight * part->planes[CRT_X][i];
        y += weight * part->planes[CRT_Y][i];
        total += weight;
    }
    double shift = hypot(x, y) / total;
    note(self, CRT_FLAW_DC, part->first, part->count, shift, shift > self->limits->dc);
}

static void check_nyquist(const inspector *self, const window *part) {
    double energy = 0;
    int count = 0;
    for (int i = REACH; i < part->count - REACH; i += NYQUIST_STRIDE, count++) {
        float x = crt_kernel_apply(&self->high_pass, part->planes[CRT_X] + i);
        float y = crt_kernel_apply(&self->high_pass, part->planes[CRT_Y] + i);
        energy += x * x + y * y;
    }
    double rms = sqrt(energy / CRT_MAX(count, 1));
    note(self, CRT_FLAW_NYQUIST, part->first, part->count, rms, rms > self->limits->nyquist);
}

static void check_refresh(const inspector *self, const window *part) {
    double period = crt_refresh_period(self->meter, part->planes[CRT_X], part->planes[CRT_Y], part->count);
    if (period == 0)
        return;
    crt_inspection *result = self->result;
    double refresh_hz = self->rate_hz / period;
    result->fastest_refresh_hz = fmax(result->fastest_refresh_hz, refresh_hz);
    result->slowest_refresh_hz =
        result->slowest_refresh_hz > 0 ? fmin(result->slowest_refresh_hz, refresh_hz) : refresh_hz;
    note(self, CRT_FLAW_FLICKER, part->first, part->count, 1 / refresh_hz,
         refresh_hz < 0.995 * self->limits->refresh_hz);
}

static void leave_spot(const inspector *self) {
    double dose_s = self->spot.dose_frames / self->rate_hz;
    if (dose_s > fmin(self->limits->parked_s, self->result->findings[CRT_FLAW_PARKED].worst))
        note(self, CRT_FLAW_PARKED, self->spot.first, self->spot.last + 1 - self->spot.first, dose_s,
             dose_s > self->limits->parked_s);
}

static void check_parking(inspector *self, const window *part) {
    for (int i = 0; i < part->count; i++) {
        float x = part->planes[CRT_X][i], y = part->planes[CRT_Y][i], z = part->planes[CRT_Z][i];
        if (z <= CRT_DARK_Z)
            continue;
        float across = x - self->spot.x, up = y - self->spot.y;
        if (across * across + up * up > parked_radius * parked_radius || self->spot.dose_frames == 0) {
            leave_spot(self);
            self->spot.x = x;
            self->spot.y = y;
            self->spot.first = part->first + i;
            self->spot.dose_frames = 0;
        }
        self->spot.last = part->first + i;
        self->spot.dose_frames += z;
    }
}

static window window_at(const crt_track *track, int64_t first, int64_t end) {
    return (window){first,
                    (int)(end - first),
                    {crt_track_at(track, CRT_X, first), crt_track_at(track, CRT_Y, first),
                     crt_track_at(track, CRT_Z, first)}};
}

static bool inspect_windows(inspector *self, crt_error *err) {
    crt_track *track = &self->track;
    /* One channel is shown against a sweep, which keeps the beam moving at a pace of its own. */
    bool is_picture = crt_track_has(track, CRT_ROLE_X) && crt_track_has(track, CRT_ROLE_Y);
    int64_t length = (int64_t)CRT_CLAMP(window_s * self->rate_hz, 4 * CRT_SINC_TAPS, LONGEST_WINDOW_FRAMES);
    for (int64_t first = 0; !track->ended || first < track->end; first += length) {
        crt_track_forget(track, first - length);
        if (!crt_track_fill(track, first + length + CRT_SINC_TAPS, err))
            return false;
        int64_t end = CRT_MIN(first + length, track->end);
        window fresh = window_at(track, first, end);
        /* Averages need a whole window, so the last overlaps the one before. */
        window whole = window_at(track, CRT_MAX(end - length, 0), end);
        check_samples(self, &fresh);
        check_peaks(self, &fresh);
        check_dc(self, &whole);
        check_nyquist(self, &whole);
        if (is_picture) {
            check_refresh(self, &whole);
            check_parking(self, &fresh);
        }
    }
    leave_spot(self);
    self->result->duration_s = (double)track->end / self->rate_hz;
    return true;
}

bool crt_inspect(const crt_beam_input *input, const crt_inspect_limits *limits, crt_inspection *result,
                 crt_error *err) {
    *result = (crt_inspection){0};
    inspector self = {.track = {.input = *input},
                      .limits = limits,
                      .result = result,
                      .rate_hz = input->source->rate_hz,
                      .high_pass = crt_high_pass_kernel(CRT_NEAR_NYQUIST),
                      .meter = crt_refresh_meter_create(err)};
    bool done = self.meter && inspect_windows(&self, err);
    crt_refresh_meter_destroy(self.meter);
    crt_track_release(&self.track);
    return done;
}
