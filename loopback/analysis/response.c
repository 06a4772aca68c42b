#include "loopback/analysis/response.h"

#include "base/numeric.h"

static const double gain_hz = 1000, delay_low_hz = 300, delay_high_hz = 3400;
static const double faintest_gain = 1e-4, step_settled_s = 0.002;

typedef struct channel_view {
    const crt_path_model *model;
    const float complex *response;
    double delay_s, sign;
} channel_view;

static crt_frame_span bins_around(const crt_path_model *model, double hz, double share) {
    return (crt_frame_span){crt_path_model_bin(model, hz * (1 - share)),
                            crt_path_model_bin(model, hz * (1 + share)) + 1};
}

static double mean_magnitude(const float complex *response, crt_frame_span bins) {
    double sum = 0;
    for (size_t k = bins.start; k < bins.end; k++)
        sum += cabsf(response[k]);
    return sum / (double)(bins.end - bins.start);
}

static double own_gain(const crt_path_model *model, int channel) {
    /* Adding neighbours before taking magnitudes keeps noise from passing for gain. */
    enum { GROUP = 4, GROUPS = 5 };
    const float complex *bins =
        model->response[channel][channel] + crt_path_model_bin(model, gain_hz) - GROUP * GROUPS / 2;
    double sum = 0;
    for (int group = 0; group < GROUPS; group++) {
        double complex part = (bins[group * GROUP] + bins[(group + 1) * GROUP]) / 2;
        for (int i = 1; i < GROUP; i++)
            part += bins[group * GROUP + i];
        sum += cabs(part);
    }
    return sum / (GROUP * GROUPS) * cabs(crt_ac_coupling_response(model->coupling[channel], gain_hz));
}

static double crosstalk(const crt_path_model *model, int from) {
    crt_frame_span bins = bins_around(model, gain_hz, 0.5);
    double complex leak = 0;
    double own = 0;
    for (size_t k = bins.start; k < bins.end; k++) {
        leak += model->response[!from][from][k] * conjf(model->response[from][from][k]);
        own += crt_power(model->response[from][from][k]);
    }
    return cabs(leak) / own;
}

static double complex without_delay(const channel_view *view, size_t bin) {
    return view->response[bin] * crt_phasor(CRT_TAU * (double)bin * view->model->bin_hz * view->delay_s);
}

/* A real response turns steadily from bin to bin, and noise does not. Gives a first idea of the delay. */
static bool find_rough_delay(channel_view *view, crt_frame_span bins) {
    enum { APART = 4 };
    double complex turn = 0;
    double power = 0;
    for (size_t k = bins.start; k < bins.end; k++) {
        turn += view->response[k + APART] * conjf(view->response[k]);
        power += crt_power(view->response[k]);
    }
    view->delay_s = -carg(turn) / (CRT_TAU * APART * view->model->bin_hz);
    return cabs(turn) > 0.7 * power;
}

/* Fits a line to the phase. Its slope is the delay, and where it meets 0 Hz tells the polarity. */
static void refine_delay(channel_view *view, crt_frame_span bins) {
    double complex middle = 0;
    for (size_t k = bins.start; k < bins.end; k++)
        middle += without_delay(view, k);
    crt_line_fit fit = {0};
    for (size_t k = bins.start; k < bins.end; k++)
        crt_line_fit_add(&fit, CRT_TAU * (double)k * view->model->bin_hz,
                         carg(without_delay(view, k) * conj(middle)), crt_power(view->response[k]) + 1e-30);
    view->delay_s -= fit.xy / fit.xx;
    view->sign = copysign(1, cos(carg(middle) + fit.mean_y - fit.xy / fit.xx * fit.mean_x));
}

static double bandwidth_hz(const channel_view *view, double gain) {
    const crt_path_model *model = view->model;
    double top_hz = CRT_PILOT_USABLE * model->rate_hz;
    for (size_t k = crt_path_model_bin(model, gain_hz); k < crt_path_model_bin(model, top_hz);
         k += 1 + k / 1000) {
        double hz = (double)k * model->bin_hz;
        if (mean_magnitude(view->response, bins_around(model, hz, 0.01)) < gain / sqrt(2))
            return hz;
    }
    return top_hz;
}

/* A filter that is no coupling, such as a steep or linear-phase one, shows only in the spectrum. */
static double corner_hz(const channel_view *view, crt_ac_coupling coupling, double gain) {
    const crt_path_model *model = view->model;
    double fitted_hz = crt_ac_coupling_corner_hz(coupling), seen_hz = 0;
    for (size_t k = 2; k < crt_path_model_bin(model, gain_hz); k++) {
        double hz = (double)k * model->bin_hz;
        if (cabs(view->response[k] * crt_ac_coupling_response(coupling, hz)) > gain / sqrt(2))
            break;
        seen_hz = hz + model->bin_hz / 2;
    }
    return seen_hz > 1.1 * fitted_hz + model->bin_hz ? seen_hz : fitted_hz;
}

static void describe_spectrum(const channel_view *view, crt_ac_coupling coupling, const double *hz,
                              crt_path_channel *out) {
    for (int i = 0; i < CRT_RESPONSE_POINTS; i++) {
        crt_frame_span bins = bins_around(view->model, hz[i], 0.01);
        double complex sum = 0, coupled = crt_ac_coupling_response(coupling, hz[i]);
        for (size_t k = bins.start; k < bins.end; k++)
            sum += without_delay(view, k);
        out->response_db[i] = crt_decibels(mean_magnitude(view->response, bins) * cabs(coupled) + 1e-10);
        out->response_deg[i] = crt_degrees(carg(view->sign * sum * coupled));
    }
}

/* The step takes three samples to rise, the quickest that a fractional delay does not make ring. It leaves
 * out the coupling, whose droop is a figure of its own. */
static void describe_step(const channel_view *view, double gain, crt_path_channel *out) {
    const crt_path_model *model = view->model;
    ptrdiff_t size = (ptrdiff_t)model->block.size;
    ptrdiff_t settled = CRT_MAX((ptrdiff_t)(step_settled_s * model->rate_hz), CRT_STEP_POINTS);
    for (size_t k = 0; k < model->bin_count; k++)
        model->work[0][k] = (float complex)(without_delay(view, k) * crt_hann(2 * (double)k / (double)size));
    crt_fft_to_samples(&model->block, model->work[0]);
    float *impulse = model->block.samples, *step = model->padded.samples + settled;
    double level = 0, height = 0, peak = 1;
    for (ptrdiff_t i = -settled; i < 2 * settled; i++) {
        level += impulse[(i + size) % size];
        step[i] = (float)level;
        height += i < settled ? 0 : level / (double)settled;
    }
    if (fabs(height) < gain * (double)size / 4)
        return; /* Without bass there is no step to speak of. */
    for (ptrdiff_t i = -settled; i < settled; i++)
        peak = fmax(peak, step[i] / height);
    for (int i = 0; i < CRT_STEP_POINTS; i++)
        out->step[i] = step[i - CRT_STEP_POINTS / 4] / height;
    out->overshoot = peak - 1;
}

double crt_response_describe(const crt_path_model *model, int channel, crt_path *path) {
    crt_path_channel *out = &path->channel[channel];
    channel_view view = {.model = model, .response = model->response[channel][channel]};
    crt_frame_span bins = {crt_path_model_bin(model, delay_low_hz), crt_path_model_bin(model, delay_high_hz)};
    double gain = own_gain(model, channel);
    out->heard = gain > faintest_gain && find_rough_delay(&view, bins);
    if (!out->heard)
        return NAN;
    refine_delay(&view, bins);
    refine_delay(&view, bins);
    out->inverted = view.sign < 0;
    out->gain_db = crt_decibels(gain);
    out->crosstalk_db = crt_decibels(fmax(crosstalk(model, channel), 1e-7));
    out->highpass_hz = corner_hz(&view, model->coupling[channel], gain);
    out->bandwidth_hz = bandwidth_hz(&view, gain);
    describe_spectrum(&view, model->coupling[channel], path->response_hz, out);
    describe_step(&view, gain, out);
    return view.delay_s;
}
