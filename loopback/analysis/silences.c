#include "loopback/analysis/dropouts.h"

#include "base/numeric.h"
#include "loopback/analysis/leftover.h"

#include <stdlib.h>

enum { NOISE_SAMPLES = 2001, NEIGHBOURS = 32 };

/* What a silence must explain, in units of the noise in one step. */
static const double least_evidence = 60;

/* The median of squared Gaussian noise, over its mean. */
static const double median_share = 0.455;

/* Clipping, too, flattens a single channel, but never for this long. */
static const double shortest_in_one_channel_s = 0.005;

/* Silences closer than this are one, which a filter has made ring. */
static const double least_gap_s = 0.0005, longest_ringing_s = 0.002;

static const double bass_hz = 100;

/* How the cheapest account came to each frame. */
enum { ENDS_HERE = 1, STARTS_HERE = 2 };

typedef struct search {
    const crt_take *take;
    const crt_path_model *model;
    const crt_stereo *expected;
    crt_frame_span span;
    int first_channel, last_channel;
    double offset[2], step_noise[2];
    double decay[2]; /* The share of its level that a coupled channel loses in a frame. */
    crt_stereo stored;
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
        double step = got[0] - got[-1], decay = self->decay[c] * ((got[0] + got[-1]) / 2 - self->offset[c]);
        sum.silent += CRT_MIN(crt_square(step), crt_square(step + decay));
    }
    return sum;
}

/* The mean square that the model leaves in a step, from a median so that dropouts do not raise it. */
static double step_noise(search self, int channel) {
    double squares[NOISE_SAMPLES], signal = 0;
    size_t count = 0, stride = (self.span.end - self.span.start) / NOISE_SAMPLES + 1;
    self.first_channel = self.last_channel = channel;
    for (size_t frame = self.span.start; frame < self.span.end; frame += stride)
        if (!self.take->doubts[frame]) {
            costs step = step_costs(&self, frame);
            squares[count++] = step.sounding;
            signal += step.silent;
        }
    return count ? crt_median(squares, count) / median_share + 1e-5 * signal / (double)count : 0;
}

/* Silence rests at zero or at the offset. If it came before the coupling, it starts from what that had stored
 * and decays. A click or a clipped crest does neither. */
static double astray(const search *self, int channel, size_t frame, double stored, double slack) {
    double heard = self->take->heard.channel[channel][frame], level = heard - self->offset[channel];
    double at_rest = CRT_MIN(fabs(heard), fabs(level)), decaying = fabs(level - stored) - slack;
    double beyond_noise = CRT_MIN(at_rest, decaying) - 2 * sqrt(self->step_noise[channel]);
    return crt_square(CRT_MAX(beyond_noise, 0));
}

static double entry_cost(const search *self, size_t frame) {
    double cost = 0;
    for (int c = self->first_channel; c <= self->last_channel; c++) {
        double stored = self->stored.channel[c][frame];
        cost += least_evidence * self->step_noise[c] + 4 * astray(self, c, frame, stored, fabs(stored) / 8);
    }
    return cost;
}

static double leftover(const search *self, int channel, size_t frame) {
    return self->take->heard.channel[channel][frame] - self->offset[channel] -
           self->expected->channel[channel][frame];
}

static void measure_stored(const search *self, int channel) {
    const crt_take *take = self->take;
    float *stored = self->stored.channel[channel];
    const float *sent = take->sent.channel[channel];
    float bass_gain =
        crealf(self->model->response[channel][channel][crt_path_model_bin(self->model, bass_hz)]);
    crt_ac_coupling_apply(self->model->coupling[channel], take->rate_hz, sent, stored, take->sent.count);
    for (size_t i = 0; i < take->sent.count; i++)
        stored[i] = bass_gain * (stored[i] - sent[i]);
}

/* Viterbi's algorithm over two states. The steps into and out of a silence may be of any size. */
static bool choose_states(const search *self) {
    double sounding = 0, silent = INFINITY;
    for (size_t frame = self->span.start; frame < self->span.end; frame++) {
        costs step = step_costs(self, frame);
        double sounded_on = sounding + step.sounding, stayed_silent = silent + step.silent;
        double ended = silent, started = sounding + entry_cost(self, frame);
        self->choices[frame] =
            (ended < sounded_on ? ENDS_HERE : 0) | (started <= stayed_silent ? STARTS_HERE : 0);
        sounding = CRT_MIN(sounded_on, ended);
        silent = CRT_MIN(stayed_silent, started);
    }
    return silent + entry_cost(self, self->span.end - 1) < sounding;
}

static bool rests(const search *self, crt_frame_span span) {
    double strayed = 0, missing = 0;
    size_t before = span.start - CRT_MIN(span.start, (size_t)(least_gap_s * self->take->rate_hz));
    for (int c = self->first_channel; c <= self->last_channel; c++) {
        /* An earlier dropout leaves a charge that the model knows nothing of. */
        double stored = self->stored.channel[c][span.start];
        double slack = fabs(stored) / 5 + (self->decay[c] > 0 ? fabs(leftover(self, c, before)) : 0);
        for (size_t i = span.start; i < span.end; i++) {
            strayed += astray(self, c, i, stored, slack);
            missing += crt_square(leftover(self, c, i));
            stored -= stored * self->decay[c];
        }
    }
    return strayed < 0.1 * missing;
}

/* A filter rings into a silence from its ends, which the search takes for many tiny silences. This moves the
 * step at one edge outwards, to where one unbroken silence explains the most. */
static size_t outermost_edge(const search *self, size_t edge, int direction) {
    size_t best = edge, reach = (size_t)(longest_ringing_s * self->take->rate_hz);
    double gain = 0, most = 0;
    for (size_t frame = edge; reach-- && frame > self->span.start && frame + 1 < self->span.end;) {
        gain -= step_costs(self, frame).silent;
        frame += direction;
        gain += step_costs(self, frame).sounding;
        if (gain > most) {
            most = gain;
            best = frame;
        }
    }
    return best;
}

/* A channel held at its limit for long is as flat as a silent one, and coupling draws both to the offset. Its
 * tails also spoil the model, which a brief silence is found by. */
static bool is_overload(const search *self, crt_frame_span span) {
    bool brief = (double)(span.end - span.start) < least_gap_s * self->take->rate_hz;
    for (int c = self->first_channel; c <= self->last_channel; c++) {
        double level = 0, headroom = self->take->headroom[c];
        for (size_t i = span.start; i < span.end; i++)
            level += fabsf(self->take->sent.channel[c][i]) / (double)(span.end - span.start);
        if (headroom < CRT_OVERLOADED && (brief || level > headroom * CRT_LOUD_LEVEL / 2))
            return true;
    }
    return false;
}

/* Where the model fits badly, as under a lossy codec or clipping, a silence has more to explain. */
static bool stands_out(const search *self, crt_frame_span span) {
    double around[2 * NEIGHBOURS], explained = 0;
    size_t count = 0;
    for (size_t away = 1; away <= NEIGHBOURS; away++) {
        if (span.start >= self->span.start + away)
            around[count++] = step_costs(self, span.start - away).sounding;
        if (span.end + away < self->span.end)
            around[count++] = step_costs(self, span.end + away).sounding;
    }
    for (size_t frame = span.start; frame <= span.end && frame < self->span.end; frame++) {
        costs step = step_costs(self, frame);
        explained += step.sounding - (frame > span.start && frame < span.end ? step.silent : 0);
    }
    return !count || explained > least_evidence * crt_median(around, count) / median_share;
}

static bool overlaps(const crt_frame_spans *spans, crt_frame_span span) {
    for (size_t i = 0; i < spans->count; i++)
        if (span.start < spans->items[i].end && spans->items[i].start < span.end)
            return true;
    return false;
}

static bool collect(const search *self, size_t shortest, crt_frame_spans *silences) {
    bool silent = choose_states(self);
    size_t end = self->span.end;
    for (size_t frame = end; frame-- > self->span.start;) {
        if (!silent && self->choices[frame] & ENDS_HERE) {
            silent = true;
            end = frame;
        } else if (silent && self->choices[frame] & STARTS_HERE) {
            silent = false;
            crt_frame_span span = {frame, end};
            if (end - frame < shortest || is_overload(self, span) || !rests(self, span) ||
                !stands_out(self, span) || overlaps(silences, span))
                continue;
            if (end - frame > 2)
                span = (crt_frame_span){outermost_edge(self, frame, -1), outermost_edge(self, end, 1)};
            if (!crt_array_push(silences, span))
                return false;
        }
    }
    return true;
}

static int by_start(const void *a, const void *b) {
    size_t first = ((const crt_frame_span *)a)->start, second = ((const crt_frame_span *)b)->start;
    return CRT_ORDER_OF(first, second);
}

static void sort_and_join(crt_frame_spans *silences, double rate_hz) {
    if (!silences->count)
        return;
    qsort(silences->items, silences->count, sizeof *silences->items, by_start);
    crt_frame_span *last = silences->items;
    for (const crt_frame_span *next = last + 1; next < silences->items + silences->count; next++)
        if ((double)next->start - (double)last->end < least_gap_s * rate_hz)
            last->end = CRT_MAX(last->end, next->end);
        else
            *++last = *next;
    silences->count = (size_t)(last + 1 - silences->items);
}

bool crt_find_silences(const crt_take *take, const crt_path_model *model, const crt_stereo *expected,
                       const bool heard[2], crt_frame_spans *silences, crt_error *err) {
    search self = {.take = take,
                   .model = model,
                   .expected = expected,
                   .span = crt_take_section(take, (crt_score_section){0.03, CRT_STIMULUS_S - 0.03}),
                   .first_channel = !heard[0],
                   .last_channel = heard[1],
                   .choices = crt_allocate(take->heard.count, 1, err)};
    if (!self.choices || !crt_stereo_allocate(&self.stored, take->heard.count, err)) {
        free(self.choices);
        return false;
    }
    self.span.start++;
    for (int c = 0; c < 2; c++) {
        self.offset[c] = crt_leftover_offset(take, c, expected->channel[c]);
        self.decay[c] = model->coupling[c].a / take->rate_hz;
        self.step_noise[c] = step_noise(self, c);
        measure_stored(&self, c);
    }
    silences->count = 0;
    bool done = collect(&self, 1, silences);
    for (int c = 0; done && heard[0] && heard[1] && c < 2; c++) {
        self.first_channel = self.last_channel = c;
        done = collect(&self, (size_t)(shortest_in_one_channel_s * take->rate_hz), silences);
    }
    sort_and_join(silences, take->rate_hz);
    free(self.choices);
    crt_stereo_free(&self.stored);
    return done || crt_out_of_memory(err);
}
