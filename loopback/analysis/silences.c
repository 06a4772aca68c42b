#include "loopback/analysis/dropouts.h"

#include "loopback/analysis/leftover.h"
#include "loopback/analysis/response.h"

#include <stdlib.h>

enum { NOISE_SAMPLES = 2001 };

/* What a silence must explain, in units of the noise in one step. */
static const double least_evidence = 60;

/* Clipping, too, flattens a single channel, but never for this long. */
static const double shortest_in_one_channel_s = 0.005;

/* How the cheapest account came to each frame. */
enum { ENDS_HERE = 1, STARTS_HERE = 2 };

typedef struct search {
    const crt_take *take;
    const crt_model *model;
    const crt_stereo *expected;
    crt_span span;
    int first_channel, last_channel;
    double offset[2], step_noise[2];
    crt_stereo slack;
    unsigned char *choices;
} search;

/* The cost of the step into a frame, if the path was sounding and if it was silent. */
typedef struct costs {
    double sounding, silent;
} costs;

static costs step_costs(const search *self, size_t frame) {
    costs sum = {0};
    if (self->take->doubts[frame] & CRT_NEAR_JUMP)
        return sum;
    for (int c = self->first_channel; c <= self->last_channel; c++) {
        const float *got = self->take->heard.channel[c] + frame, *want = self->expected->channel[c] + frame;
        sum.sounding += crt_square(got[0] - got[-1] - (want[0] - want[-1]));
        sum.silent += crt_square(got[0] - got[-1]);
    }
    return sum;
}

/* The mean square that the model leaves in a step, from a median so that dropouts do not raise it. */
static double step_noise(search self, int channel) {
    double squares[NOISE_SAMPLES], signal = 0, median_of_normal = 0.455;
    size_t count = 0, stride = (self.span.end - self.span.start) / NOISE_SAMPLES + 1;
    self.first_channel = self.last_channel = channel;
    for (size_t frame = self.span.start; frame < self.span.end; frame += stride)
        if (!self.take->doubts[frame]) {
            costs step = step_costs(&self, frame);
            squares[count++] = step.sounding;
            signal += step.silent;
        }
    return count ? crt_median(squares, count) / median_of_normal + 1e-6 * signal / (double)count : 0;
}

/* Silence rests at zero or the offset, give or take what the coupling had stored when it began. A click or a
 * clipped crest does not. */
static double astray(const search *self, size_t frame, size_t start) {
    double sum = 0;
    for (int c = self->first_channel; c <= self->last_channel; c++) {
        double heard = self->take->heard.channel[c][frame];
        double level = CRT_MIN(fabs(heard), fabs(heard - self->offset[c]));
        sum += crt_square(CRT_MAX(level - self->slack.channel[c][start], 0));
    }
    return sum;
}

static void measure_slack(const search *self, int channel) {
    const crt_take *take = self->take;
    float *slack = self->slack.channel[channel];
    const float *sent = take->sent.channel[channel];
    double gain = crt_response_gain(self->model, channel), noise = 2 * sqrt(self->step_noise[channel]);
    crt_coupling_apply(self->model->coupling[channel], take->rate_hz, sent, slack, take->sent.count);
    for (size_t i = 0; i < take->sent.count; i++)
        slack[i] = (float)(gain * fabsf(sent[i] - slack[i]) + noise);
}

/* Viterbi's algorithm over two states. The steps into and out of a silence may be of any size. */
static bool choose_states(const search *self) {
    double sounding = 0, silent = INFINITY, entry = 0;
    for (int c = self->first_channel; c <= self->last_channel; c++)
        entry += least_evidence * self->step_noise[c];
    for (size_t frame = self->span.start; frame < self->span.end; frame++) {
        costs step = step_costs(self, frame);
        double sounded_on = sounding + step.sounding, stayed_silent = silent + step.silent;
        double ended = silent, started = sounding + entry + 4 * astray(self, frame, frame);
        self->choices[frame] =
            (ended < sounded_on ? ENDS_HERE : 0) | (started <= stayed_silent ? STARTS_HERE : 0);
        sounding = CRT_MIN(sounded_on, ended);
        silent = CRT_MIN(stayed_silent, started);
    }
    return silent + entry < sounding;
}

static bool rests(const search *self, crt_span span) {
    double strayed = 0, missing = 0;
    for (size_t i = span.start; i < span.end; i++) {
        strayed += astray(self, i, span.start);
        for (int c = self->first_channel; c <= self->last_channel; c++)
            missing +=
                crt_square(self->take->heard.channel[c][i] - self->offset[c] - self->expected->channel[c][i]);
    }
    return strayed < 0.1 * missing;
}

static bool overlaps(const crt_spans *spans, crt_span span) {
    for (size_t i = 0; i < spans->count; i++)
        if (span.start < spans->items[i].end && spans->items[i].start < span.end)
            return true;
    return false;
}

static bool collect(const search *self, size_t shortest, crt_spans *silences) {
    bool silent = choose_states(self);
    size_t end = self->span.end;
    for (size_t frame = end; frame-- > self->span.start;) {
        if (!silent && self->choices[frame] & ENDS_HERE) {
            silent = true;
            end = frame;
        } else if (silent && self->choices[frame] & STARTS_HERE) {
            silent = false;
            crt_span span = {frame, end};
            if (end - frame >= shortest && rests(self, span) && !overlaps(silences, span) &&
                !crt_array_push(silences, span))
                return false;
        }
    }
    return true;
}

static int by_start(const void *a, const void *b) {
    size_t first = ((const crt_span *)a)->start, second = ((const crt_span *)b)->start;
    return (first > second) - (first < second);
}

bool crt_find_silences(const crt_take *take, const crt_model *model, const crt_stereo *expected,
                       const bool heard[2], crt_spans *silences, crt_error *err) {
    search self = {.take = take,
                   .model = model,
                   .expected = expected,
                   .span = crt_take_section(take, (crt_section){0.03, CRT_STIMULUS_S - 0.03}),
                   .first_channel = !heard[0],
                   .last_channel = heard[1],
                   .choices = crt_allocate(take->heard.count, 1, err)};
    if (!self.choices || !crt_stereo_allocate(&self.slack, take->heard.count, err)) {
        free(self.choices);
        return false;
    }
    self.span.start++;
    for (int c = 0; c < 2; c++) {
        self.offset[c] = crt_leftover_offset(take, c, expected->channel[c]);
        self.step_noise[c] = step_noise(self, c);
        measure_slack(&self, c);
    }
    silences->count = 0;
    bool done = collect(&self, 1, silences);
    for (int c = 0; done && heard[0] && heard[1] && c < 2; c++) {
        self.first_channel = self.last_channel = c;
        done = collect(&self, (size_t)(shortest_in_one_channel_s * take->rate_hz), silences);
    }
    if (silences->count)
        qsort(silences->items, silences->count, sizeof *silences->items, by_start);
    free(self.choices);
    crt_stereo_free(&self.slack);
    return done || crt_fail(err, "out of memory");
}
