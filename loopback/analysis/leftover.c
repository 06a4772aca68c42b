#include "loopback/analysis/leftover.h"

/* Most figures are medians over blocks, so that a click or a dropout's tail does not move them. */
enum { MOST_BLOCKS = 128, HIGHEST_HARMONIC = 15, CYCLES_PER_BLOCK = 5 };

static const double offset_block_s = 0.02, noise_low_hz = 20, noise_high_hz = 20000;

typedef struct channel_take {
    const crt_take *take;
    const float *heard, *expected;
    const crt_path_model *model;
} channel_take;

typedef double block_figure(const channel_take *view, size_t start, size_t count);

static double median_over(const channel_take *view, crt_score_section section, size_t count,
                          block_figure *figure) {
    crt_frame_span span = crt_take_section(view->take, section);
    double figures[MOST_BLOCKS];
    size_t blocks = 0;
    for (; blocks < MOST_BLOCKS && crt_take_next_sound(view->take, &span.start, count, span.end);
         span.start += count)
        figures[blocks++] = figure(view, span.start, count);
    return crt_median(figures, blocks);
}

static double mean_leftover(const channel_take *view, size_t start, size_t count) {
    double sum = 0;
    for (size_t i = start; i < start + count; i++)
        sum += view->heard[i] - view->expected[i];
    return sum / (double)count;
}

double crt_leftover_offset(const crt_take *take, int channel, const float *expected) {
    channel_take view = {take, take->heard.channel[channel], expected, NULL};
    return median_over(&view, crt_pilot_section, (size_t)(offset_block_s * take->rate_hz), mean_leftover);
}

static double noise_power(const channel_take *view, size_t start, size_t count) {
    const crt_path_model *model = view->model;
    float *leftover = model->block.samples;
    for (size_t i = 0; i < count; i++)
        leftover[i] = view->heard[start + i] - view->expected[start + i];
    crt_fft_windowed(&model->block, leftover, model->work[0]);
    size_t top = crt_path_model_bin(model, fmin(noise_high_hz, 0.45 * model->rate_hz));
    double sum = 0, hann_power = 3.0 / 8;
    for (size_t k = crt_path_model_bin(model, noise_low_hz); k <= top; k++)
        sum += crt_power(model->work[0][k]);
    return 2 * sum / (hann_power * crt_square((double)count));
}

static double harmonic_share(const channel_take *view, size_t start, size_t count) {
    double complex sums[HIGHEST_HARMONIC + 1] = {0};
    double radians = CRT_TAU * CRT_LOUD_HZ / view->take->timeline.frames_per_s, power = 0;
    double mean = mean_leftover(view, start, count);
    for (size_t i = 0; i < count; i++) {
        double complex turn = crt_phasor(radians * (double)i);
        double complex probe = turn * crt_hann(2 * (double)i / (double)count - 1);
        sums[1] += probe * view->heard[start + i];
        probe *= view->heard[start + i] - view->expected[start + i] - mean;
        for (int harmonic = 2; harmonic <= HIGHEST_HARMONIC; harmonic++) {
            probe *= turn;
            sums[harmonic] += probe;
        }
    }
    for (int harmonic = 2; harmonic <= HIGHEST_HARMONIC; harmonic++)
        power += crt_power(sums[harmonic]);
    return power / crt_power(sums[1]);
}

static double rms_about(const float *samples, crt_frame_span span, double centre) {
    double power = 0;
    for (size_t i = span.start; i < span.end; i++)
        power += crt_square(samples[i] - centre);
    return sqrt(power / (double)(span.end - span.start));
}

/* The loud tone, and the least that a frame on one of its crests is expected and heard to reach. */
typedef struct crests {
    crt_frame_span span;
    double offset, expected, heard;
} crests;

/* On a clipped crest the pilot vanishes, whatever coupling or filter follows. A gentle bend only dims it.
 * Gives the share of a clipped crest's height that is left, or infinity. */
static double crest_left(const channel_take *view, crests tops) {
    const float *heard = view->heard, *expected = view->expected;
    double sent = 0, kept = 0, all = 0, left = 0, samples = 0;
    for (size_t i = tops.span.start + 1; i < tops.span.end; i++) {
        if (view->take->doubts[i] & CRT_NEAR_JUMP ||
            (expected[i] + expected[i - 1]) / 2 / tops.expected < 1 ||
            (heard[i] - tops.offset) / tops.heard < 1 || (heard[i - 1] - tops.offset) / tops.heard < 1)
            continue;
        double want = expected[i] - expected[i - 1], got = heard[i] - heard[i - 1];
        sent += want * want;
        kept += want * got;
        all += got * got;
        left += (heard[i] - tops.offset) / expected[i];
        samples++;
    }
    double slope = kept / sent, uncertainty = sqrt(fmax(all / sent - slope * slope, 0) / samples);
    return samples >= 10 && slope < 0.5 && slope < 1 - 5 * uncertainty ? left / samples : INFINITY;
}

double crt_leftover_headroom(const crt_take *take, int channel, const float *expected) {
    /* The higher crests are where the pilot rides on the tone. They show slight clipping, but are rarer. */
    static const double crest_shares[] = {0.93, -0.93, 1, -1, 1.06, -1.06};
    channel_take view = {take, take->heard.channel[channel], expected, NULL};
    crt_frame_span loud = crt_take_section(take, crt_loud_section);
    double offset = crt_leftover_offset(take, channel, expected), headroom = INFINITY;
    double heard = rms_about(view.heard, loud, offset), height = sqrt(2) * rms_about(expected, loud, 0);
    /* A tone that is missing is not clipped. */
    if (!(heard > 0.9 * rms_about(view.heard, crt_take_section(take, crt_pilot_section), offset)))
        return INFINITY;
    for (size_t i = 0; i < CRT_COUNT(crest_shares); i++) {
        crests tops = {loud, offset, crest_shares[i] * height, copysign(heard / 2, crest_shares[i])};
        headroom = fmin(headroom, crest_left(&view, tops));
    }
    return headroom;
}

void crt_leftover_describe(const crt_take *take, const crt_path_model *model, int channel,
                           const float *expected, crt_path_channel *out) {
    channel_take view = {take, take->heard.channel[channel], expected, model};
    size_t cycles = (size_t)lround(CYCLES_PER_BLOCK * take->rate_hz / CRT_LOUD_HZ);
    out->offset = crt_leftover_offset(take, channel, expected);
    out->noise_dbfs =
        10 * log10(median_over(&view, crt_pilot_section, model->block.size, noise_power) + 1e-20);
    out->distortion_db = 10 * log10(median_over(&view, crt_loud_section, cycles, harmonic_share) + 1e-20);
    out->clipped = isfinite(take->headroom[channel]);
    if (take->headroom[channel] < CRT_OVERLOADED)
        out->highpass_hz = NAN;
}
