#include "loopback/analysis/leftover.h"

/* Most figures are medians over blocks, so that a click or a dropout's tail does not move them. */
enum { MOST_BLOCKS = 128, HIGHEST_HARMONIC = 15, CYCLES_PER_BLOCK = 5 };

static const double offset_block_s = 0.02, noise_low_hz = 20, noise_high_hz = 20000;

typedef struct channel_take {
    const crt_take *take;
    const float *heard, *expected;
    const crt_model *model;
} channel_take;

typedef double block_figure(const channel_take *view, size_t start, size_t count);

static double median_over(const channel_take *view, crt_section section, size_t count, block_figure *figure) {
    crt_span span = crt_take_section(view->take, section);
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
    const crt_model *model = view->model;
    float *leftover = model->block.samples;
    for (size_t i = 0; i < count; i++)
        leftover[i] = view->heard[start + i] - view->expected[start + i];
    crt_fft_windowed(&model->block, leftover, model->work[0]);
    size_t top = crt_model_bin(model, fmin(noise_high_hz, CRT_PILOT_FULL * model->rate_hz));
    double sum = 0, hann_power = 3.0 / 8;
    for (size_t k = crt_model_bin(model, noise_low_hz); k <= top; k++)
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

/* On a clipped crest the pilot vanishes, whatever coupling or filter follows. A gentle bend only dims it. */
static bool is_clipped(const channel_take *view, double crest_share) {
    crt_span span = crt_take_section(view->take, crt_loud_section);
    const float *heard = view->heard, *expected = view->expected;
    const unsigned char *doubts = view->take->doubts;
    double power = 0, count = 0;
    for (size_t i = span.start; i < span.end; i++) {
        power += doubts[i] ? 0 : crt_square(expected[i]);
        count += !doubts[i];
    }
    double crest = crest_share * sqrt(2 * power / count), sent = 0, kept = 0, all = 0, samples = 0;
    for (size_t i = span.start + 1; i < span.end; i++) {
        if (doubts[i] || (expected[i] + expected[i - 1]) / 2 / crest < 1)
            continue;
        double want = expected[i] - expected[i - 1], got = heard[i] - heard[i - 1];
        sent += want * want;
        kept += want * got;
        all += got * got;
        samples++;
    }
    if (samples < 10)
        return false;
    double slope = kept / sent, uncertainty = sqrt(fmax(all / sent - slope * slope, 0) / samples);
    return slope < 0.5 && slope < 1 - 5 * uncertainty;
}

void crt_leftover_describe(const crt_take *take, const crt_model *model, int channel, const float *expected,
                           crt_path_channel *out) {
    channel_take view = {take, take->heard.channel[channel], expected, model};
    size_t cycles = (size_t)lround(CYCLES_PER_BLOCK * take->rate_hz / CRT_LOUD_HZ);
    out->offset = crt_leftover_offset(take, channel, expected);
    out->noise_dbfs =
        10 * log10(median_over(&view, crt_pilot_section, model->block.size, noise_power) + 1e-20);
    out->distortion_db = 10 * log10(median_over(&view, crt_loud_section, cycles, harmonic_share) + 1e-20);
    /* The higher crests are where the pilot rides on the tone. They show slight clipping, but are rarer. */
    static const double crest_shares[] = {0.93, 1, 1.06};
    for (size_t i = 0; i < CRT_COUNT(crest_shares); i++)
        out->clipped |= is_clipped(&view, crest_shares[i]) || is_clipped(&view, -crest_shares[i]);
}
