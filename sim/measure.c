#include "sim/measure.h"

#include "base/numeric.h"
#include "sim/converter.h"

#include <complex.h>

enum { MOST_EDGES = 1024, MOST_EDGES_PER_PERIOD = 64, PEAK_STEPS = 16 };

#define STEADY_SHARE 0.04  /* Periods may differ by this much of the time between edges, */
#define STEADY_SAMPLES 0.6 /* and by this much where edges fall on samples. */
#define SMALLEST_SWING_V 1e-6

/* One channel of interleaved frames. */
typedef struct wave {
    const float *first;
    ptrdiff_t stride, count;
} wave;

static double at(wave samples, ptrdiff_t index) {
    return samples.first[index * samples.stride];
}

static bool is_good(const float *frame, const crt_wiring *wiring) {
    for (int role = CRT_ROLE_X; role <= CRT_ROLE_Y; role++)
        if (wiring->channel[role] != CRT_UNWIRED &&
            !(fabsf(frame[wiring->channel[role]]) <= CRT_LARGEST_VOLTS))
            return false;
    return true;
}

static wave longest_stretch(const float *frames, size_t count, const crt_signal *signal) {
    wave longest = {frames, signal->channel_count, 0}, current = longest;
    for (size_t i = 0; i < count; i++, frames += signal->channel_count) {
        if (!is_good(frames, &signal->wiring))
            current = (wave){frames + signal->channel_count, signal->channel_count, 0};
        else if (++current.count > longest.count)
            longest = current;
    }
    return longest;
}

/* The band-limited curve's highest point (its lowest if `sign` is -1) near the sample at `index`. */
static double peak_between_samples(wave samples, ptrdiff_t index, double sign) {
    double peak = sign * at(samples, index);
    for (int step = 1; step < PEAK_STEPS; step++) {
        double weights[2 * CRT_SINC_REACH];
        crt_sinc_weights((double)step / PEAK_STEPS, weights);
        for (ptrdiff_t from = index - 1; from <= index; from++) {
            double sum = 0;
            for (int tap = 0; tap < 2 * CRT_SINC_REACH; tap++)
                sum += weights[tap] * at(samples, from + tap - (CRT_SINC_REACH - 1));
            peak = fmax(peak, sign * sum);
        }
    }
    return sign * peak;
}

static double peak(wave samples, double sign, bool band_limited) {
    ptrdiff_t anywhere = 0, inside = CRT_SINC_REACH, inside_end = samples.count - CRT_SINC_REACH;
    for (ptrdiff_t i = 0; i < samples.count; i++) {
        if (sign * at(samples, i) > sign * at(samples, anywhere))
            anywhere = i;
        if (i > inside && i < inside_end && sign * at(samples, i) > sign * at(samples, inside))
            inside = i;
    }
    if (!band_limited || inside >= inside_end)
        return at(samples, anywhere);
    return sign * fmax(sign * at(samples, anywhere), sign * peak_between_samples(samples, inside, sign));
}

static int find_edges(wave samples, double low_v, double high_v, double edges[MOST_EDGES]) {
    double level_v = (low_v + high_v) / 2,
           primed_below_v = level_v - CRT_MEASURE_HYSTERESIS * (high_v - low_v);
    int count = 0;
    bool primed = false;
    for (ptrdiff_t i = 0; i < samples.count && count < MOST_EDGES; i++) {
        double volts = at(samples, i);
        if (primed && volts >= level_v) {
            edges[count++] = (double)i - (volts - level_v) / (volts - at(samples, i - 1));
            primed = false;
        }
        primed |= volts < primed_below_v;
    }
    return count;
}

/* The period, in samples, if the edges repeat after `stride` of them. Otherwise 0. */
static double period_at_stride(const double *edges, int count, int stride) {
    int periods = (count - 1) / stride;
    double period = (edges[(ptrdiff_t)periods * stride] - edges[0]) / periods;
    double allowed = STEADY_SHARE * period / stride + STEADY_SAMPLES;
    for (int i = 0; i + stride < count; i++)
        if (fabs(edges[i + stride] - edges[i] - period) > allowed)
            return 0;
    return period;
}

static void find_period(wave samples, double rate_hz, crt_channel_measure *measure) {
    double edges[MOST_EDGES];
    int count = find_edges(samples, measure->min_v, measure->max_v, edges);
    /* A pattern of several edges must be seen twice over, or any edges at all would pass for one. */
    for (int stride = 1; stride <= MOST_EDGES_PER_PERIOD && count > (stride == 1 ? 1 : 2 * stride);
         stride++) {
        double period = period_at_stride(edges, count, stride);
        if (period == 0)
            continue;
        measure->frequency_hz = rate_hz / period;
        measure->edges_per_period = stride;
        for (int i = 0; i < stride; i++)
            measure->longest_gap_s = fmax(measure->longest_gap_s, (edges[i + 1] - edges[i]) / rate_hz);
        return;
    }
}

static wave whole_periods(wave samples, double frequency_hz, double rate_hz) {
    double period = rate_hz / frequency_hz;
    if (frequency_hz > 0 && period <= (double)samples.count)
        samples.count = (ptrdiff_t)round(floor((double)samples.count / period) * period);
    return samples;
}

void crt_measure_couple(crt_channel_measure *measure, crt_coupling coupling) {
    double blocked_v = coupling == CRT_AC ? measure->mean_v : 0;
    measure->rms_v = sqrt(fmax(measure->rms_v * measure->rms_v - blocked_v * blocked_v, 0));
    measure->mean_v -= blocked_v;
    measure->min_v -= blocked_v;
    measure->max_v -= blocked_v;
    if (coupling == CRT_GROUND)
        *measure = (crt_channel_measure){.valid = measure->valid};
}

static crt_channel_measure measure_channel(wave samples, double rate_hz, crt_coupling coupling,
                                           bool band_limited) {
    crt_channel_measure measure = {.valid = true};
    measure.min_v = peak(samples, -1, band_limited);
    measure.max_v = peak(samples, 1, band_limited);
    if (measure.max_v - measure.min_v > SMALLEST_SWING_V)
        find_period(samples, rate_hz, &measure);
    samples = whole_periods(samples, measure.frequency_hz, rate_hz);
    double sum = 0, squares = 0;
    for (ptrdiff_t i = 0; i < samples.count; i++) {
        sum += at(samples, i);
        squares += at(samples, i) * at(samples, i);
    }
    measure.mean_v = sum / (double)samples.count;
    measure.rms_v = sqrt(squares / (double)samples.count);
    crt_measure_couple(&measure, coupling);
    return measure;
}

static double complex fundamental(wave samples, double cycles_per_sample) {
    double complex turn = cexp(-I * CRT_TAU * cycles_per_sample), phasor = 1, sum = 0;
    for (ptrdiff_t i = 0; i < samples.count; i++) {
        sum += at(samples, i) * phasor;
        phasor *= turn;
    }
    return sum;
}

crt_measures crt_measure(const float *frames, size_t count, const crt_signal *signal,
                         const crt_settings *settings) {
    crt_measures measures = {.phase_deg = NAN};
    wave stretch = longest_stretch(frames, count, signal), waves[2] = {stretch, stretch};
    for (int index = CRT_A; index <= CRT_B && stretch.count > 0; index++) {
        int channel = signal->wiring.channel[index == CRT_A ? CRT_ROLE_X : CRT_ROLE_Y];
        if (channel == CRT_UNWIRED)
            continue;
        waves[index].first += channel;
        measures.channel[index] =
            measure_channel(waves[index], signal->rate_hz, settings->channel[index].coupling,
                            settings->reconstruction == CRT_SINC);
    }
    double hz = measures.channel[CRT_A].frequency_hz;
    if (hz > 0 && fabs(measures.channel[CRT_B].frequency_hz - hz) < 0.005 * hz) {
        double complex a =
            fundamental(whole_periods(waves[CRT_A], hz, signal->rate_hz), hz / signal->rate_hz);
        double complex b =
            fundamental(whole_periods(waves[CRT_B], hz, signal->rate_hz), hz / signal->rate_hz);
        measures.phase_deg = crt_degrees(carg(b * conj(a)));
    }
    return measures;
}
