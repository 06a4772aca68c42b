#include "loopback/analyse.h"

#include "base/numeric.h"
#include "loopback/analysis/dropouts.h"
#include "loopback/analysis/leftover.h"
#include "loopback/analysis/response.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PASSES = 3 };

static const double spare_s = 0.1, lowest_response_hz = 2, largest_sample = 1e4;

typedef struct analysis {
    crt_stereo recording;
    size_t first_frame; /* Of the take, in the recording. */
    crt_take take;
    crt_path_model model;
    crt_stereo expected;
    crt_frame_spans silences;
    double delay_s[2];
} analysis;

static void forget_channel(crt_path_channel *channel) {
    *channel = (crt_path_channel){0};
    channel->gain_db = channel->offset = channel->highpass_hz = channel->bandwidth_hz = NAN;
    channel->overshoot = channel->crosstalk_db = channel->noise_dbfs = channel->distortion_db = NAN;
    for (int i = 0; i < CRT_RESPONSE_POINTS; i++)
        channel->response_db[i] = channel->response_deg[i] = NAN;
    for (int i = 0; i < CRT_STEP_POINTS; i++)
        channel->step[i] = NAN;
}

static void start_path(crt_path *path, double rate_hz) {
    *path = (crt_path){.rate_hz = rate_hz, .latency_s = NAN, .skew_s = NAN, .drift_ppm = NAN};
    forget_channel(&path->channel[0]);
    forget_channel(&path->channel[1]);
    double range = CRT_PILOT_USABLE * rate_hz / lowest_response_hz;
    for (int i = 0; i < CRT_RESPONSE_POINTS; i++)
        path->response_hz[i] = lowest_response_hz * pow(range, i / (CRT_RESPONSE_POINTS - 1.0));
}

static bool find_stimulus(analysis *self, const float *frames, size_t count, crt_path *path, crt_error *err) {
    double rate_hz = path->rate_hz;
    count = CRT_MIN(count, (size_t)(CRT_LONGEST_RECORDING_S * rate_hz));
    if (!crt_stereo_allocate(&self->recording, count, err))
        return false;
    for (size_t i = 0; i < 2 * count; i++)
        self->recording.channel[i % 2][i / 2] = fabsf(frames[i]) < largest_sample ? frames[i] : 0;
    crt_pilot_track track;
    bool done = crt_follow_pilot(&self->take.score, &self->recording, rate_hz, &track, err) &&
                crt_take_timeline_fit(&track, rate_hz, &self->take.timeline, err);
    path->found = self->take.timeline.runs.count > 0;
    path->swapped = path->found && track.swapped;
    free(track.fixes.items);
    return done;
}

/* Narrows the work to the frames that the stimulus fills, and counts the timeline from the first of them. */
static bool cut_take(analysis *self, crt_path *path, crt_error *err) {
    crt_take *take = &self->take;
    crt_take_timeline *timeline = &take->timeline;
    crt_run *first = timeline->runs.items, *last = first + timeline->runs.count - 1;
    double count = (double)self->recording.count, spare = spare_s * path->rate_hz;
    double end = last->origin + CRT_STIMULUS_S * timeline->frames_per_s;
    path->truncated = first->origin < -spare || end > count + spare;
    path->drift_ppm = (timeline->frames_per_s / path->rate_hz - 1) * 1e6;
    first->start = floor(fmax(first->origin, 0));
    last->end = ceil(fmin(end, count));
    self->first_frame = (size_t)first->start;
    double shift = first->start;
    for (crt_run *run = first; run <= last; run++)
        *run = (crt_run){run->start - shift, run->end - shift, run->origin - shift};
    take->heard = (crt_stereo){{self->recording.channel[path->swapped] + self->first_frame,
                                self->recording.channel[!path->swapped] + self->first_frame},
                               (size_t)last->end};
    take->doubts = crt_allocate(take->heard.count, 1, err);
    return take->doubts && crt_stereo_allocate(&take->sent, take->heard.count, err) &&
           crt_stereo_allocate(&self->expected, take->heard.count, err);
}

/* Describes the model, and seeks the silences that it shows up. */
static bool hold_against_model(analysis *self, crt_path *path, crt_error *err) {
    const crt_take *take = &self->take;
    bool heard[2];
    for (int c = 0; c < 2; c++) {
        forget_channel(&path->channel[c]);
        self->delay_s[c] = self->model.measured ? crt_response_describe(&self->model, c, path) : NAN;
        heard[c] = path->channel[c].heard;
        memcpy(self->expected.channel[c], take->sent.channel[c], take->sent.count * sizeof(float));
    }
    if (!heard[0] && !heard[1])
        return true;
    if (!crt_path_model_apply(&self->model, &self->expected, err))
        return false;
    for (int c = 0; c < 2; c++)
        self->take.headroom[c] = crt_leftover_headroom(take, c, self->expected.channel[c]);
    if (!crt_find_silences(take, &self->model, &self->expected, heard, &self->silences, err))
        return false;
    for (size_t i = 0; i < self->silences.count; i++)
        crt_take_doubt(take, self->silences.items[i], CRT_NEAR_SILENCE);
    return true;
}

/* Silences spoil the model that finds them, so it is measured again without them until no more appear. */
static bool fit_model(analysis *self, crt_path *path, crt_error *err) {
    const crt_take *take = &self->take;
    crt_take_align(take);
    if (!crt_path_model_open(&self->model, path->rate_hz, err) ||
        !crt_path_model_measure(&self->model, take, err))
        return false;
    if (take->timeline.runs.count > 1) {
        if (!crt_close_gaps(take, &self->model, err))
            return false;
        crt_take_align(take);
        if (!crt_path_model_measure(&self->model, take, err))
            return false;
    }
    for (int pass = 1;; pass++) {
        size_t known = self->silences.count;
        if (!hold_against_model(self, path, err))
            return false;
        if (self->silences.count == known || pass == MOST_PASSES)
            return true;
        if (!crt_path_model_measure(&self->model, take, err))
            return false;
    }
}

static int by_time(const void *a, const void *b) {
    double first = ((const crt_dropout *)a)->time_s, second = ((const crt_dropout *)b)->time_s;
    return CRT_ORDER_OF(first, second);
}

static bool add_dropout(const analysis *self, crt_dropout_kind kind, double frame, double samples,
                        crt_path *path) {
    double time_s = ((double)self->first_frame + frame) / path->rate_hz;
    return crt_array_push(&path->dropouts, (crt_dropout){kind, time_s, llround(samples)});
}

static bool list_dropouts(const analysis *self, crt_path *path, crt_error *err) {
    const crt_run *runs = self->take.timeline.runs.items;
    size_t run_count = self->take.timeline.runs.count;
    bool done = true;
    for (size_t i = 1; done && i < run_count; i++) {
        double jump = runs[i].origin - runs[i - 1].origin;
        done = add_dropout(self, jump < 0 ? CRT_LOST : CRT_INSERTED, runs[i - 1].end, jump, path);
    }
    for (size_t i = 0; done && i < self->silences.count; i++) {
        double start = (double)self->silences.items[i].start, end = (double)self->silences.items[i].end;
        double samples = 0; /* Inserted frames have been counted already. */
        for (const crt_run *run = runs; run < runs + run_count; run++)
            samples += fmax(fmin(end, run->end) - fmax(start, run->start), 0);
        done = samples == 0 || add_dropout(self, CRT_SILENCED, start, samples, path);
    }
    if (path->dropouts.count)
        qsort(path->dropouts.items, path->dropouts.count, sizeof *path->dropouts.items, by_time);
    return done || crt_out_of_memory(err);
}

static void describe_rest(const analysis *self, crt_path *path) {
    double origin = (double)self->first_frame + self->take.timeline.runs.items[0].origin;
    path->latency_s = origin / path->rate_hz + self->delay_s[!path->channel[0].heard];
    path->skew_s = self->delay_s[1] - self->delay_s[0];
    for (int c = 0; c < 2; c++)
        if (path->channel[c].heard)
            crt_leftover_describe(&self->take, &self->model, c, self->expected.channel[c], &path->channel[c]);
}

static void draw_card(crt_card *card) {
    *card = (crt_card){0};
    for (int i = 0; i < CRT_CARD_POINTS; i++) {
        double complex point = crt_score_card((double)i / (CRT_CARD_POINTS * CRT_CARD_HZ));
        card->sent[i][0] = (float)creal(point);
        card->sent[i][1] = (float)cimag(point);
    }
}

/* Takes the round of the card that starts at `frame` in a run, with the pilot taken off. */
static bool copy_card(const analysis *self, const crt_run *run, double frame, bool swapped, crt_card *card,
                      crt_error *err) {
    const crt_take *take = &self->take;
    double length = take->timeline.frames_per_s / CRT_CARD_HZ;
    crt_frame_span span = crt_take_span(take, frame - 5 * length, frame + 2 * length);
    crt_stereo pilot;
    if (!crt_stereo_allocate(&pilot, span.end - span.start, err))
        return false;
    crt_score_pilot(&take->score, crt_run_times(&take->timeline, run, span.start, pilot.count), &pilot, 0);
    card->heard = crt_path_model_apply(&self->model, &pilot, err);
    for (int i = 0; card->heard && i < 2 * CRT_CARD_POINTS; i++) {
        int point = i / 2, c = i % 2;
        double place = frame + length * point / CRT_CARD_POINTS, blend = place - floor(place);
        const float *heard = take->heard.channel[c] + (size_t)place;
        const float *extra = pilot.channel[c] + ((size_t)place - span.start);
        card->received[point][c ^ swapped] =
            (float)((1 - blend) * (heard[0] - extra[0]) + blend * (heard[1] - extra[1]));
    }
    crt_stereo_free(&pilot);
    return card->heard;
}

/* The last round that came back whole, by when the coupling has settled most. */
static bool receive_card(const analysis *self, bool swapped, crt_card *card, crt_error *err) {
    const crt_take *take = &self->take;
    double length = take->timeline.frames_per_s / CRT_CARD_HZ;
    for (int turn = (int)(crt_card_section.end_s * CRT_CARD_HZ) - 1;
         turn >= crt_card_section.start_s * CRT_CARD_HZ; turn--)
        for (size_t i = 0; i < take->timeline.runs.count; i++) {
            const crt_run *run = &take->timeline.runs.items[i];
            double frame = run->origin + turn * length;
            crt_frame_span span = crt_take_span(take, frame, frame + length + 2);
            if (frame >= run->start && frame + length + 2 <= run->end &&
                crt_take_next_sound(take, &span.start, span.end - span.start, span.end))
                return copy_card(self, run, frame, swapped, card, err);
        }
    return true;
}

static bool measure(analysis *self, crt_path *path, crt_card *card, crt_error *err) {
    if (!cut_take(self, path, err) || !fit_model(self, path, err) || !list_dropouts(self, path, err))
        return false;
    describe_rest(self, path);
    return !card || !self->model.measured || receive_card(self, path->swapped, card, err);
}

bool crt_loopback_analyse(const float *frames, size_t frame_count, double rate_hz, crt_path *path,
                          crt_card *card, crt_error *err) {
    analysis self = {.take.rate_hz = rate_hz};
    start_path(path, rate_hz);
    if (card)
        draw_card(card);
    bool done = crt_score_open(&self.take.score, rate_hz, err) &&
                find_stimulus(&self, frames, frame_count, path, err) &&
                (!path->found || measure(&self, path, card, err));
    crt_stereo_free(&self.recording);
    crt_stereo_free(&self.take.sent);
    crt_stereo_free(&self.expected);
    crt_score_close(&self.take.score);
    crt_path_model_close(&self.model);
    free(self.take.timeline.runs.items);
    free(self.take.doubts);
    free(self.silences.items);
    return done;
}

bool crt_search_is_over(const crt_path *path, size_t frame_count, double rate_hz) {
    bool was_last = (double)frame_count + 1 <= CRT_LONGEST_RECORDING_S * rate_hz;
    return was_last || (path->found && path->latency_s <= CRT_SEARCH_STRIDE_S + 1);
}

void crt_path_delay(crt_path *path, double delay_s) {
    path->latency_s += delay_s;
    for (size_t i = 0; i < path->dropouts.count; i++)
        path->dropouts.items[i].time_s += delay_s;
}
