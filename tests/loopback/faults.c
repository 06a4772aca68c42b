#include "tests/loopback/faults.h"

#include "loopback/stimulus.h"
#include "tests/support/check.h"

#include <complex.h>
#include <kiss_fftr.h>
#include <soxr.h>
#include <stdlib.h>

static recording silence(size_t count, double rate_hz) {
    recording made = {calloc(count, sizeof *made.frames), count, rate_hz};
    assert_non_null(made.frames);
    return made;
}

/* Delay and resonance, exactly, in the frequency domain. */
static void filter(const recording *sound, int c, double delay_frames, const channel_faults *channel) {
    int size = (int)sound->count;
    float *samples = calloc(size, sizeof *samples);
    float complex *bins = calloc(size, sizeof *bins);
    kiss_fftr_cfg forward = kiss_fftr_alloc(size, 0, NULL, NULL), back = kiss_fftr_alloc(size, 1, NULL, NULL);
    for (int i = 0; i < size; i++)
        samples[i] = sound->frames[i][c];
    kiss_fftr(forward, samples, (kiss_fft_cpx *)bins);
    for (int k = 0; k <= size / 2; k++) {
        double ratio = channel->resonance_hz > 0 ? k * sound->rate_hz / size / channel->resonance_hz : 0;
        bins[k] *= cexp(-I * CRT_TAU * k * delay_frames / size) / size /
                   (1 - ratio * ratio + 2 * I * channel->damping * ratio);
    }
    kiss_fftri(back, (kiss_fft_cpx *)bins, samples);
    for (int i = 0; i < size; i++)
        sound->frames[i][c] = samples[i];
    free(samples);
    free(bins);
    kiss_fftr_free(forward);
    kiss_fftr_free(back);
}

static void drift(recording *sound, double ppm) {
    recording out = silence(sound->count, sound->rate_hz);
    soxr_quality_spec_t quality = soxr_quality_spec(SOXR_HQ, SOXR_HI_PREC_CLOCK);
    assert_null(soxr_oneshot(1, 1 + ppm * 1e-6, 2, sound->frames, sound->count, NULL, out.frames, out.count,
                             NULL, NULL, &quality, NULL));
    free(sound->frames);
    *sound = out;
}

static void amplify(const recording *sound, const channel_faults channels[2]) {
    double gain[2], peak[2] = {0};
    for (int c = 0; c < 2; c++)
        gain[c] = pow(10, channels[c].gain_db / 20) * (channels[c].inverted ? -1 : 1);
    for (size_t i = 0; i < sound->count; i++) {
        double own[2] = {gain[0] * sound->frames[i][0], gain[1] * sound->frames[i][1]};
        for (int c = 0; c < 2; c++) {
            sound->frames[i][c] = (float)(own[c] + channels[!c].crosstalk * own[!c]);
            peak[c] = fmax(peak[c], fabsf(sound->frames[i][c]));
        }
    }
    for (int c = 0; c < 2; c++) {
        float limit = (float)(channels[c].clip * peak[c]);
        for (size_t i = 0; limit > 0 && i < sound->count; i++)
            sound->frames[i][c] = CRT_CLAMP(sound->frames[i][c], -limit, limit);
    }
}

static void couple(const recording *sound, int c, const channel_faults *channel) {
    double warped = tan(CRT_TAU / 2 * channel->highpass_hz / sound->rate_hz), in = 0, out = 0;
    for (size_t i = 0; i < sound->count; i++) {
        out = (sound->frames[i][c] - in + (1 - warped) * out) / (1 + warped);
        in = sound->frames[i][c];
        sound->frames[i][c] = (float)(out + channel->offset);
    }
}

static void edit(const recording *sound, const faults *path) {
    size_t frame_size = sizeof *sound->frames;
    for (const crt_dropout *edit = path->edits; edit < path->edits + MOST_EDITS && edit->samples; edit++) {
        size_t at = (size_t)(edit->time_s * sound->rate_hz), count = (size_t)llabs(edit->samples);
        size_t rest = (sound->count - at - count) * frame_size;
        if (edit->kind == CRT_LOST)
            memmove(sound->frames + at, sound->frames + at + count, rest);
        if (edit->kind == CRT_INSERTED)
            memmove(sound->frames + at + count, sound->frames + at, rest);
        if (edit->kind == CRT_INSERTED && path->repeats)
            memcpy(sound->frames + at, sound->frames + at - count, count * frame_size);
        else if (edit->kind != CRT_LOST)
            memset(sound->frames + at, 0, count * frame_size);
    }
}

recording record_through(const faults *path) {
    size_t count = 0;
    float *sent = crt_stimulus_make(path->rate_hz, &count, NULL);
    assert_non_null(sent);
    recording sound =
        silence(kiss_fftr_next_fast_size_real((int)((double)count + path->latency_frames + path->rate_hz)),
                path->rate_hz);
    memcpy(sound.frames, sent, count * sizeof *sound.frames);
    free(sent);
    for (int c = 0; c < 2; c++)
        filter(&sound, c, path->latency_frames + c * path->skew_frames, &path->channel[c]);
    if (path->drift_ppm != 0)
        drift(&sound, path->drift_ppm);
    amplify(&sound, path->channel);
    if (path->edits_before_coupling)
        edit(&sound, path);
    for (int c = 0; c < 2; c++)
        couple(&sound, c, &path->channel[c]);
    if (!path->edits_before_coupling)
        edit(&sound, path);
    for (size_t i = 0; i < sound.count; i++) {
        float pair[2] = {sound.frames[i][path->swapped], sound.frames[i][!path->swapped]};
        for (int c = 0; c < 2; c++)
            sound.frames[i][c] = pair[c] + (float)path->noise * crt_noise(~(2 * i + c));
    }
    return sound;
}

const crt_path *analysed(recording heard, crt_card *card) {
    static crt_path path;
    free(path.dropouts.items);
    assert_true(crt_loopback_analyse(heard.frames[0], heard.count, heard.rate_hz, &path, card, NULL));
    free(heard.frames);
    return &path;
}
