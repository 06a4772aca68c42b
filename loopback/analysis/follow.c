#include "loopback/analysis/follow.h"

#include "loopback/analysis/band.h"

#include <stdlib.h>

/* In samples of the band, about 8 to the millisecond. */
enum { BLOCK = 96, HOP = 32, SLACK = 2, LAGS = 2 * SLACK + 1 };
enum { FIRST_EXCERPT = 512, FIRST_HOP = 3000, EXCERPT = 192, EXCERPT_HOP = 96 };

/* Each is well above the likeness that noise reaches by chance over its length and range of search. */
static const double first_likeness = 0.2, excerpt_likeness = 0.33, block_likeness = 0.55;

/* A pause longer than this ends the search for the rest of the stimulus. */
static const double longest_pause_s = 4;

/* What a block says of its lag. The envelope of the correlation is unambiguous; its phase is precise, but
 * holds the path's own phase, which is known only once all blocks are in. */
typedef struct reading {
    double middle, envelope_lag, likeness;
    double phase, radians_per_sample;
} reading;

typedef struct follower {
    crt_finder sent[2];
    crt_pilot_band heard[2];
    int from, to; /* The channels, as sent and as heard, that are followed. */
    double window[BLOCK];
    CRT_ARRAY(reading) readings;
} follower;

static bool open_follower(follower *self, const crt_score *score, const crt_stereo *heard, double rate_hz,
                          crt_error *err) {
    crt_stereo sent;
    if (!crt_stereo_allocate(&sent, (size_t)(rate_hz * CRT_STIMULUS_S), err))
        return false;
    crt_score_whole(score, (crt_times){0, 1 / rate_hz, sent.count}, &sent, 0);
    bool ready = true;
    for (int c = 0; ready && c < 2; c++)
        ready = crt_pilot_band_extract(&self->sent[c].band, sent.channel[c], sent.count, rate_hz, err) &&
                crt_finder_open(&self->sent[c], self->sent[c].band, err) &&
                crt_pilot_band_extract(&self->heard[c], heard->channel[c], heard->count, rate_hz, err);
    for (int i = 0; i < BLOCK; i++)
        self->window[i] = sqrt(crt_hann((2.0 * i + 1) / BLOCK - 1));
    crt_stereo_free(&sent);
    return ready;
}

/* Chooses the strongest way through the path, and gives the lag where the pilot is first recognised. */
static bool find_first(follower *self, ptrdiff_t *lag) {
    double best_gain = 0;
    for (size_t at = 0; best_gain == 0 && at + FIRST_EXCERPT <= self->heard[0].count; at += FIRST_HOP)
        for (int way = 0; way < 4; way++) {
            int from = way / 2, to = way % 2;
            crt_excerpt_match match =
                crt_finder_find(&self->sent[from], self->heard[to].samples + at, FIRST_EXCERPT);
            if (match.likeness > first_likeness && match.gain > best_gain) {
                best_gain = match.gain;
                self->from = from;
                self->to = to;
                *lag = (ptrdiff_t)at - match.at;
            }
        }
    return best_gain > 0;
}

/* Moves *lag to the best nearby, if the block at `at` is recognised there. */
static bool read_block(const follower *self, ptrdiff_t at, ptrdiff_t *lag, reading *out) {
    const crt_pilot_band *sent = &self->sent[self->from].band;
    const float complex *heard = self->heard[self->to].samples + at;
    if (at - *lag < 2 * BLOCK || at - *lag + 3 * BLOCK > (ptrdiff_t)sent->count)
        return false;
    double complex sums[LAGS] = {0}, turn = 0;
    double fits[LAGS], energy = 0;
    int best = 0;
    for (int k = 0; k < LAGS; k++) {
        const float complex *there = sent->samples + at - (*lag + k - SLACK);
        double there_energy = 0;
        for (int i = 0; i < BLOCK; i++) {
            sums[k] += self->window[i] * heard[i] * conjf(there[i]);
            there_energy += self->window[i] * crt_power(there[i]);
        }
        fits[k] = log(crt_power(sums[k]) / there_energy + 1e-30);
        best = fits[k] > fits[best] ? k : best;
    }
    if (best == 0 || best == LAGS - 1)
        return false;
    for (int i = 0; i < BLOCK; i++) {
        energy += self->window[i] * crt_power(heard[i]);
        turn += self->window[i] * (heard[i + 1] * conjf(heard[i]) + heard[i] * conjf(heard[i - 1]));
    }
    double tilt = (fits[best + 1] - fits[best - 1]) / 2;
    double fraction = tilt / (2 * fits[best] - fits[best - 1] - fits[best + 1]);
    double likeness = exp(fits[best] + tilt * fraction / 2) / energy;
    if (!(likeness > block_likeness))
        return false;
    *lag += best - SLACK;
    *out = (reading){.middle = (double)at + BLOCK / 2.0,
                     .envelope_lag = (double)*lag + fraction,
                     .likeness = likeness,
                     .phase = carg(sums[best]) + carg(turn) * fraction,
                     .radians_per_sample = carg(turn)};
    return true;
}

static bool find_again(const follower *self, ptrdiff_t at, ptrdiff_t *lag, reading *out) {
    const crt_pilot_band *heard = &self->heard[self->to];
    if (at + EXCERPT > (ptrdiff_t)heard->count)
        return false;
    crt_excerpt_match match = crt_finder_find(&self->sent[self->from], heard->samples + at, EXCERPT);
    if (match.likeness < excerpt_likeness)
        return false;
    *lag = at - match.at;
    return read_block(self, at, lag, out);
}

static bool read_blocks(follower *self, ptrdiff_t lag, double band_hz) {
    ptrdiff_t length = (ptrdiff_t)self->sent[0].band.count, margin = (ptrdiff_t)(0.05 * band_hz);
    /* The lag that was found may already follow a dropout. */
    ptrdiff_t at = CRT_MAX(lag - (ptrdiff_t)(band_hz / 2), 1), next_search = at;
    ptrdiff_t end = lag + length + (ptrdiff_t)(longest_pause_s * band_hz);
    for (end = CRT_MIN(end, (ptrdiff_t)self->heard[0].count); at + BLOCK < end; at += HOP) {
        reading block;
        bool known = read_block(self, at, &lag, &block);
        if (!known && at >= next_search) {
            known = find_again(self, at, &lag, &block);
            next_search = at + (known ? 0 : EXCERPT_HOP);
        }
        if (known && !crt_array_push(&self->readings, block))
            return false;
        if (known && at - lag > length - margin)
            break;
    }
    return true;
}

static bool make_fixes(const follower *self, double stride, crt_pilot_track *track) {
    const reading *readings = self->readings.items;
    double complex path_phase = 0;
    for (size_t i = 0; i < self->readings.count; i++)
        path_phase += crt_phasor(readings[i].phase);
    for (size_t i = 0; i < self->readings.count; i++) {
        const reading *block = &readings[i];
        double error = remainder(block->phase - carg(path_phase), CRT_TAU) / block->radians_per_sample;
        /* A block holds about 20 independent values, and each has two parts. */
        double phase_variance = fmax(1 / block->likeness - 1, 1e-4) / 40;
        crt_fix fix = {stride * block->middle, stride * (block->envelope_lag - error),
                       phase_variance * crt_square(stride / block->radians_per_sample)};
        if (!crt_array_push(&track->fixes, fix))
            return false;
    }
    return true;
}

bool crt_follow_pilot(const crt_score *score, const crt_stereo *heard, double rate_hz, crt_pilot_track *track,
                      crt_error *err) {
    follower self = {0};
    double stride = (double)crt_pilot_band_stride(rate_hz);
    ptrdiff_t lag = 0;
    *track = (crt_pilot_track){.reach = stride * BLOCK / 2};
    bool done = open_follower(&self, score, heard, rate_hz, err);
    if (done && find_first(&self, &lag))
        done = (read_blocks(&self, lag, rate_hz / stride) && make_fixes(&self, stride, track)) ||
               crt_out_of_memory(err);
    track->swapped = self.from != self.to;
    for (int c = 0; c < 2; c++) {
        crt_finder_close(&self.sent[c]);
        free(self.heard[c].samples);
    }
    free(self.readings.items);
    return done;
}
