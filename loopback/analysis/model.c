#include "loopback/analysis/model.h"

#include <stdlib.h>
#include <string.h>

/* The offset and any drift of it leak into the bins below this. */
enum { LOWEST_BIN = 2, LEAST_BLOCKS = 6 };

static const double block_s = 0.08;

/* A block with a dropout has the doubted frames zeroed on both sides, which blurs it a little. It counts only
 * when nearly all blocks are like that. */
static const float broken_weight = 0.01F;

/* For one bin, over all blocks. */
typedef struct spectra {
    double sent_power[2];
    double complex sent_cross; /* Y against X. */
    double complex heard_cross[2][2];
} spectra;

bool crt_path_model_open(crt_path_model *model, double rate_hz, crt_error *err) {
    size_t size = crt_fft_size_from(block_s * rate_hz), room = size + 1;
    *model =
        (crt_path_model){.rate_hz = rate_hz, .bin_hz = rate_hz / (double)size, .bin_count = size / 2 + 1};
    float complex *bins = crt_allocate(12 * room, sizeof *bins, err);
    for (int i = 0; bins && i < 4; i++) {
        model->work[i] = bins + i * room;
        model->response[i / 2][i % 2] = bins + (4 + i) * room;
        model->filter[i / 2][i % 2] = bins + (8 + i) * room;
    }
    return bins && crt_fft_open(&model->block, size, err) && crt_fft_open(&model->padded, 2 * size, err);
}

void crt_path_model_close(crt_path_model *model) {
    free(model->work[0]);
    crt_fft_close(&model->block);
    crt_fft_close(&model->padded);
}

static void transform_sound_frames(const crt_fft *fft, const float *samples, const unsigned char *doubts,
                                   float scale, float complex *bins) {
    float sum = 0, count = 0;
    for (size_t i = 0; i < fft->size; i++) {
        sum += doubts[i] ? 0 : samples[i] * fft->hann[i];
        count += doubts[i] ? 0 : fft->hann[i];
    }
    float mean = scale < 1 ? sum / count : 0; /* Or the holes would turn the offset into edges. */
    for (size_t i = 0; i < fft->size; i++)
        fft->samples[i] = doubts[i] ? 0 : (samples[i] - mean) * fft->hann[i] * scale;
    crt_fft_from_samples(fft, bins);
}

static bool add_block(const crt_path_model *model, const crt_take *take, const crt_stereo *coupled,
                      size_t start, spectra *sums) {
    const unsigned char *doubts = take->doubts + start;
    size_t doubted = 0;
    for (size_t i = 0; i < model->block.size; i++)
        doubted += doubts[i] != 0;
    if (doubted > model->block.size / 2)
        return false;
    float complex *const *sent = model->work, *const *heard = model->work + 2;
    float scale = doubted ? broken_weight : 1;
    for (int c = 0; c < 2; c++) {
        transform_sound_frames(&model->block, coupled->channel[c] + start, doubts, scale, sent[c]);
        transform_sound_frames(&model->block, take->heard.channel[c] + start, doubts, scale, heard[c]);
    }
    for (size_t k = 0; k < model->bin_count; k++) {
        sums[k].sent_cross += sent[1][k] * conjf(sent[0][k]);
        for (int from = 0; from < 2; from++) {
            sums[k].sent_power[from] += crt_power(sent[from][k]);
            sums[k].heard_cross[0][from] += heard[0][k] * conjf(sent[from][k]);
            sums[k].heard_cross[1][from] += heard[1][k] * conjf(sent[from][k]);
        }
    }
    return true;
}

/* Least squares for both sent channels at once, so that neither is noise to the other. */
static void solve(const crt_path_model *model, const spectra *sums, int to, int from) {
    float complex *response = model->response[to][from];
    size_t top = crt_path_model_bin(model, CRT_PILOT_USABLE * model->rate_hz);
    for (size_t k = LOWEST_BIN; k < model->bin_count; k++) {
        const spectra *bin = &sums[CRT_MIN(k, top)];
        double complex cross = from ? conj(bin->sent_cross) : bin->sent_cross;
        double determinant = bin->sent_power[0] * bin->sent_power[1] - crt_power(cross);
        double complex scaled =
            bin->heard_cross[to][from] * bin->sent_power[!from] - bin->heard_cross[to][!from] * cross;
        response[k] = determinant > 0 ? (float complex)(scaled / determinant) : 0;
    }
    for (size_t k = 0; k < LOWEST_BIN; k++)
        response[k] = crealf(response[LOWEST_BIN]);
}

/* The impulse response reaches half a block to either side of time zero. */
static void make_filter(const crt_path_model *model, int to, int from) {
    size_t size = model->block.size;
    crt_fft_to_samples(&model->block, model->response[to][from]);
    memset(model->padded.samples, 0, 2 * size * sizeof(float));
    for (size_t i = 0; i < size; i++)
        model->padded.samples[i] = model->block.samples[(i + size / 2) % size] / (float)(2 * size * size);
    crt_fft_from_samples(&model->padded, model->filter[to][from]);
}

bool crt_path_model_measure(crt_path_model *model, const crt_take *take, crt_error *err) {
    crt_frame_span span = crt_take_section(take, crt_pilot_section);
    crt_stereo coupled = {0};
    spectra *sums = crt_allocate(model->bin_count, sizeof *sums, err);
    bool ready = sums && crt_stereo_allocate(&coupled, span.end, err);
    for (int c = 0; ready && c < 2; c++) {
        model->coupling[c] = crt_ac_coupling_measure(take, c);
        crt_ac_coupling_apply(model->coupling[c], take->rate_hz, take->sent.channel[c], coupled.channel[c],
                              span.end);
    }
    size_t blocks = 0, size = model->block.size;
    for (size_t start = span.start; ready && start + size <= span.end; start += size / 2)
        blocks += add_block(model, take, &coupled, start, sums);
    model->measured = blocks >= LEAST_BLOCKS;
    for (int i = 0; model->measured && i < 4; i++) {
        solve(model, sums, i / 2, i % 2);
        make_filter(model, i / 2, i % 2);
    }
    free(sums);
    crt_stereo_free(&coupled);
    return ready;
}

static void add_filtered_block(const crt_path_model *model, const crt_stereo *in, size_t start,
                               const crt_stereo *out) {
    size_t size = model->block.size, count = CRT_MIN(size, in->count - start);
    float *samples = model->padded.samples;
    float complex *const *work = model->work;
    for (int from = 0; from < 2; from++) {
        memset(samples, 0, 2 * size * sizeof *samples);
        memcpy(samples, in->channel[from] + start, count * sizeof *samples);
        crt_fft_from_samples(&model->padded, work[from]);
    }
    for (int to = 0; to < 2; to++) {
        for (size_t k = 0; k <= size; k++)
            work[2][k] = work[0][k] * model->filter[to][0][k] + work[1][k] * model->filter[to][1][k];
        crt_fft_to_samples(&model->padded, work[2]);
        for (size_t i = 0; i < 2 * size; i++)
            out->channel[to][start + i] += samples[i];
    }
}

bool crt_path_model_apply(const crt_path_model *model, const crt_stereo *sound, crt_error *err) {
    size_t size = model->block.size;
    crt_stereo late;
    if (!crt_stereo_allocate(&late, sound->count + 2 * size, err))
        return false;
    for (int c = 0; c < 2; c++)
        crt_ac_coupling_apply(model->coupling[c], model->rate_hz, sound->channel[c], sound->channel[c],
                              sound->count);
    for (size_t start = 0; start < sound->count; start += size)
        add_filtered_block(model, sound, start, &late);
    for (int c = 0; c < 2; c++)
        memcpy(sound->channel[c], late.channel[c] + size / 2, sound->count * sizeof(float));
    crt_stereo_free(&late);
    return true;
}
