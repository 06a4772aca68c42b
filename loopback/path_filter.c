#include "loopback/path_filter.h"

#include "base/numeric.h"
#include "loopback/line_filter.h"

#include <stdlib.h>
#include <string.h>

enum { BLOCK_FRAMES = 1024 };

#define HEADROOM_SURVEY_S 2.0
#define HIGHEST_RATE_HZ 4e6 /* The filters' length grows with the rate. */

typedef struct filtered {
    crt_source base;
    crt_line_filter filters[2];
    int from[2], to[2]; /* Each filter's channels. */
    float scale, limit;
    int64_t lag, memory; /* In frames. */

    float *waiting; /* A ring of the last lag + 1 frames read, for the other channels and for the gaps. */
    float held[2];
    int64_t first, taken, given,
        end; /* Frames of the origin: at the restart, read, passed on, and its length. */
    float block[BLOCK_FRAMES * CRT_MAX_CHANNELS];
} filtered;

/* Takes in one frame, or NULL after the origin's end. Once the lag has passed, it gives one out. */
static size_t step(filtered *self, const float *in, float *out) {
    size_t channel_count = (size_t)self->base.channel_count;
    if (in)
        memcpy(self->waiting + self->taken % (self->lag + 1) * channel_count, in, channel_count * sizeof *in);
    float shaped[2];
    for (int i = 0; i < 2; i++) {
        if (in && self->from[i] >= 0 && fabsf(in[self->from[i]]) <= CRT_LARGEST_VOLTS)
            self->held[i] = in[self->from[i]];
        if (self->taken == self->first)
            crt_line_filter_restart(&self->filters[i], self->held[i]);
        shaped[i] = crt_line_filter_shape(&self->filters[i], self->held[i]);
    }
    if (self->taken++ < self->first + self->lag)
        return 0;
    const float *original = self->waiting + self->given++ % (self->lag + 1) * channel_count;
    memcpy(out, original, channel_count * sizeof *out);
    for (int i = 0; i < 2; i++) {
        float value = self->scale * crt_line_filter_finish(&self->filters[i], shaped[i]);
        if (self->to[i] >= 0 && fabsf(original[self->to[i]]) <= CRT_LARGEST_VOLTS) /* A gap stays a gap. */
            out[self->to[i]] = CRT_CLAMP(value, -self->limit, self->limit);
    }
    return 1;
}

static int64_t read_frames(crt_source *source, float *frames, size_t count, crt_error *err) {
    filtered *self = (filtered *)source;
    size_t done = 0, channel_count = (size_t)source->channel_count;
    while (done < count && self->given < self->end) {
        if (self->taken >= self->end) {
            done += step(self, NULL, frames + done * channel_count);
            continue;
        }
        int64_t wanted =
            CRT_MIN(self->given + self->lag + (int64_t)(count - done) - self->taken, BLOCK_FRAMES);
        int64_t got = source->origin->read(source->origin, self->block, (size_t)wanted, err);
        source->notice = source->origin->notice;
        if (got < 0)
            return -1;
        if (got < wanted)
            self->end = self->taken + got;
        for (int64_t i = 0; i < got; i++)
            done += step(self, self->block + i * channel_count, frames + done * channel_count);
    }
    return (int64_t)done;
}

/* Reads on to `frame`, keeping the largest X or Y on the way. */
static bool pass_over(filtered *self, int64_t frame, float *peak, crt_error *err) {
    float out[CRT_MAX_CHANNELS * 64];
    while (self->given < CRT_MIN(frame, self->end)) {
        int64_t count = read_frames(&self->base, out, (size_t)CRT_MIN(frame - self->given, 64), err);
        if (count < 0)
            return false;
        for (int64_t i = 0; i < 2 * count; i++)
            if (self->to[i % 2] >= 0)
                *peak = fmaxf(*peak, fabsf(out[i / 2 * self->base.channel_count + self->to[i % 2]]));
    }
    return true;
}

static int64_t seek(crt_source *source, int64_t frame, crt_error *err) {
    filtered *self = (filtered *)source;
    int64_t lead_in = CRT_MAX(frame - self->memory, 0);
    if (frame < self->given || lead_in > self->taken) {
        int64_t reached = source->origin->seek(source->origin, lead_in, err);
        if (reached < 0)
            return -1;
        self->first = self->taken = self->given = reached;
        self->end = reached < lead_in ? reached : INT64_MAX;
    }
    return pass_over(self, frame, &(float){0}, err) ? self->given : -1;
}

static void close_source(crt_source *source) {
    filtered *self = (filtered *)source;
    source->origin->close(source->origin);
    crt_line_filter_release(&self->filters[0]);
    crt_line_filter_release(&self->filters[1]);
    free(self->waiting);
    free(self);
}

static filtered *wrap(crt_source *source, const crt_line_desc descs[2], const int from[2], const int to[2],
                      crt_error *err) {
    filtered *self = NULL;
    if (source->rate_hz > HIGHEST_RATE_HZ)
        crt_error_set(err, "%s: a profile applies at rates up to %g MHz", source->name,
                      HIGHEST_RATE_HZ / 1e6);
    else
        self = crt_allocate(1, sizeof *self, err);
    if (!self) {
        source->close(source);
        return NULL;
    }
    self->base = *source;
    self->base.origin = source;
    self->base.read = read_frames;
    self->base.seek = seek;
    self->base.close = close_source;
    self->scale = 1;
    self->limit = INFINITY;
    self->end = INT64_MAX;
    self->lag = crt_line_filters_init(self->filters, descs, source->rate_hz, err);
    for (int i = 0; i < 2; i++) {
        self->from[i] = from[i] < source->channel_count ? from[i] : -1;
        self->to[i] = to[i] < source->channel_count ? to[i] : -1;
        double settling_s = descs[i].highpass_hz > 0 ? 14 / (CRT_TAU * descs[i].highpass_hz) : 0;
        self->memory = CRT_MAX(self->memory, self->lag + (int64_t)(settling_s * source->rate_hz));
    }
    if (self->lag >= 0)
        self->waiting = crt_allocate((size_t)(self->lag + 1) * source->channel_count, sizeof(float), err);
    if (self->waiting)
        return self;
    close_source(&self->base);
    return NULL;
}

static double signed_gain(const crt_profile_channel *channel, double reference_db) {
    return (channel->inverted ? -1 : 1) * pow(10, (channel->gain_db - reference_db) / 20);
}

crt_source *crt_path_preview(crt_source *source, const int xy[2], const crt_profile *profile,
                             crt_error *err) {
    crt_line_desc descs[2];
    for (int i = 0; i < 2; i++) {
        const crt_profile_channel *channel = &profile->channel[i];
        descs[i] = (crt_line_desc){.gain = signed_gain(channel, 0),
                                   .offset = channel->offset,
                                   .delay_s = (i - 0.5) * profile->skew_s,
                                   .highpass_hz = channel->highpass_hz,
                                   .bandwidth_hz = channel->bandwidth_hz,
                                   .rolloff = channel->rolloff};
    }
    return (crt_source *)wrap(source, descs, xy, (int[]){xy[profile->swapped], xy[!profile->swapped]}, err);
}

crt_source *crt_path_compensate(crt_source *source, const int xy[2], const crt_profile *profile,
                                double *scale, crt_error *err) {
    /* A gain that both channels share may be the input's, and undoing it could make the output very loud. */
    double x_db = profile->channel[0].gain_db, y_db = profile->channel[1].gain_db;
    double shared_db = CRT_CLAMP(0, fmin(x_db, y_db), fmax(x_db, y_db));
    crt_line_desc descs[2];
    for (int i = 0; i < 2; i++)
        descs[i] = (crt_line_desc){.gain = 1 / signed_gain(&profile->channel[i], shared_db),
                                   .delay_s = (0.5 - i) * profile->skew_s,
                                   .undroop_hz = profile->channel[i].highpass_hz};
    filtered *self = wrap(source, descs, (int[]){xy[profile->swapped], xy[!profile->swapped]}, xy, err);
    if (!self)
        return NULL;
    float peak = 1; /* The start is left out: it is over in a tenth of a second, and may clip unseen. */
    if (seek(&self->base, self->lag, err) < 0 ||
        !pass_over(self, self->lag + (int64_t)(HEADROOM_SURVEY_S * source->rate_hz), &peak, err) ||
        seek(&self->base, 0, err) < 0) {
        close_source(&self->base);
        return NULL;
    }
    *scale = self->scale = 1 / peak;
    self->limit = 1;
    return &self->base;
}
