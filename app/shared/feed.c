#include "app/shared/feed.h"

#include "app/shared/message.h"
#include "app/shared/stored.h"
#include "base/numeric.h"
#include "base/text.h"
#include "sim/autoset.h"
#include "sim/schedule.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_FRAMES = 8192, AUTOSET_DOUBLINGS = 6 };

static int64_t nearest_frame(const crt_feed *feed, double time_s) {
    return llround(fmin(time_s * feed->source->rate_hz, 0x1p62));
}

static bool push(crt_feed *feed, const float *frames, int64_t count, crt_error *err) {
    for (int64_t i = CRT_MAX(feed->sound_frame - feed->next_frame, 0); i < count; i++)
        for (int side = 0; side < 2; side++) {
            float sample = frames[i * feed->source->channel_count + feed->heard[side]];
            if (!crt_array_push(&feed->sound,
                                fabsf(sample) <= CRT_LARGEST_VOLTS ? CRT_CLAMP(sample, -1.0F, 1.0F) : 0))
                return crt_out_of_memory(err);
        }
    if (feed->history.samples)
        crt_history_add(&feed->history, feed->next_frame, frames, (size_t)count);
    feed->next_frame += count;
    return crt_scope_push(feed->scope, frames, (size_t)count, err);
}

bool crt_feed_take_sound(crt_feed *feed, double until_s, crt_samples *sound, crt_error *err) {
    size_t count = 2 * (size_t)CRT_CLAMP(nearest_frame(feed, until_s) - feed->sound_frame, 0,
                                         (int64_t)feed->sound.count / 2);
    sound->count = 0;
    if (count == 0)
        return true;
    if (!crt_array_reserve(sound, count))
        return crt_out_of_memory(err);
    sound->count = count;
    feed->sound.count -= count;
    feed->sound_frame += (int64_t)count / 2;
    memcpy(sound->items, feed->sound.items, count * sizeof(float));
    memmove(feed->sound.items, feed->sound.items + count, feed->sound.count * sizeof(float));
    return true;
}

/* Reads ever longer stretches until auto-set finds a period, or the source or its patience ends. */
static bool listen(crt_source *source, const crt_signal *signal, crt_settings *settings, crt_samples *heard,
                   crt_error *err) {
    size_t channel_count = (size_t)source->channel_count;
    for (int doubling = 0; doubling < AUTOSET_DOUBLINGS; doubling++) {
        size_t wanted =
            heard->count ? heard->count / channel_count : (size_t)fmin(source->rate_hz / 4 + 64, 1 << 17);
        if (!crt_array_reserve(heard, wanted * channel_count))
            return crt_out_of_memory(err);
        int64_t count = source->read(source, heard->items + heard->count, wanted, err);
        if (count < 0)
            return false;
        heard->count += (size_t)count * channel_count;
        if (crt_autoset(heard->items, heard->count / channel_count, signal, settings) ||
            (size_t)count < wanted)
            break;
    }
    return true;
}

/* A source that cannot go back is judged by its beginning, and what was heard goes on to the scope. */
static bool autoset(crt_feed *feed, const crt_signal *signal, crt_settings settings, crt_error *err) {
    crt_source *source = feed->source;
    bool rewinds = crt_source_kind_rewinds(source->kind);
    crt_samples heard = {0};
    bool done = (!rewinds || source->seek(source, (int64_t)(feed->start_s * source->rate_hz), err) >= 0) &&
                listen(source, signal, &settings, &heard, err);
    crt_scope_configure(feed->scope, &settings);
    feed->settings = settings;
    if (done && rewinds) {
        done = source->seek(source, 0, err) >= 0;
    } else if (done) {
        done = push(feed, heard.items, (int64_t)heard.count / source->channel_count, err);
    }
    free(heard.items);
    return done;
}

bool crt_feed_open(crt_feed *feed, const crt_request *request, double sound_from_s, crt_error *err) {
    *feed = (crt_feed){.start_s = request->start_s, .end_s = INFINITY};
    feed->stop_s = request->duration_s > 0 ? request->start_s + request->duration_s : INFINITY;
    crt_wired_source input;
    if (!crt_wired_source_open(request->source, request, &input, err) ||
        (!request->plays_once && !crt_input_store(&input, err)))
        return false;
    feed->source = input.source;
    crt_settings settings = request->settings;
    if (!crt_input_set_up(&input, request, &settings, err))
        return false;
    feed->sound_frame = nearest_frame(feed, sound_from_s);
    memcpy(feed->heard, input.heard, sizeof feed->heard);
    feed->scope = crt_scope_create(&settings, &input.signal, err);
    if (!feed->scope)
        return crt_fail_in(err, "%s", feed->source->name);
    feed->settings = settings;
    feed->signal = input.signal;
    if (request->inside &&
        !crt_history_create(&feed->history, feed->source->rate_hz, feed->source->channel_count, err))
        return false;
    crt_scope_hold(feed->scope, input.record);
    crt_say("%s", input.remark.text);
    feed->block = crt_allocate((size_t)BLOCK_FRAMES * feed->source->channel_count, sizeof(float), err);
    return feed->block &&
           (!request->autoset || input.table != CRT_NOT_TABLE || autoset(feed, &input.signal, settings, err));
}

void crt_feed_close(crt_feed *feed) {
    crt_progress_clear();
    free(feed->block);
    free(feed->history.samples);
    free(feed->sound.items);
    if (feed->scope)
        crt_scope_destroy(feed->scope);
    if (feed->source)
        feed->source->close(feed->source);
}

static void mark_end(crt_feed *feed) {
    feed->end_s = (double)feed->next_frame / feed->source->rate_hz;
    crt_scope_finish(feed->scope);
}

bool crt_feed_fill(crt_feed *feed, double until_s, crt_error *err) {
    for (int64_t wanted; (wanted = crt_scope_frames_wanted(feed->scope, until_s)) > 0;) {
        wanted = CRT_MIN(wanted, BLOCK_FRAMES);
        int64_t count = feed->source->read(feed->source, feed->block, (size_t)wanted, err);
        if (count < 0 || !push(feed, feed->block, count, err))
            return false;
        if (count < wanted)
            mark_end(feed);
    }
    return true;
}

static bool seek_towards(crt_feed *feed, double time_s, crt_error *err) {
    int64_t frame = crt_scope_lead_in_frame(feed->scope, time_s);
    if (frame <= feed->next_frame || isfinite(feed->end_s))
        return true;
    feed->next_frame = feed->source->seek(feed->source, frame, err);
    if (feed->next_frame < 0)
        return false;
    crt_scope_restart(feed->scope, feed->next_frame);
    if (feed->next_frame < frame)
        mark_end(feed);
    return true;
}

bool crt_feed_skip(crt_feed *feed, double time_s, crt_error *err) {
    if (time_s > 0 && !seek_towards(feed, time_s, err))
        return false;
    double from_s = crt_scope_time_s(feed->scope);
    for (double reached_s = from_s; reached_s < fmin(time_s, feed->end_s);) {
        reached_s = fmin(reached_s + BLOCK_FRAMES / feed->source->rate_hz, time_s);
        if (!crt_feed_fill(feed, reached_s, err))
            return false;
        crt_scope_skip(feed->scope, reached_s);
        crt_progress_show("seeking", reached_s - from_s, time_s - from_s);
    }
    crt_progress_clear();
    return true;
}

bool crt_feed_check_start(crt_feed *feed, crt_error *err) {
    return crt_feed_fill(feed, feed->start_s + 1 / feed->source->rate_hz, err) &&
           (feed->start_s < feed->end_s ||
            crt_refuse_past_end(feed->source, "--start", feed->start_s, feed->end_s, err));
}

static double span_end_s(const crt_feed *feed) {
    if (isinf(feed->stop_s) && crt_source_is_endless(feed->source))
        return feed->start_s + CRT_ENDLESS_DURATION_S;
    return fmin(feed->stop_s, feed->end_s);
}

int64_t crt_feed_first_step(const crt_feed *feed, double rate_hz) {
    return crt_step_at_or_after(feed->start_s, rate_hz);
}

int64_t crt_feed_end_step(const crt_feed *feed, double rate_hz) {
    return crt_step_at_or_after(span_end_s(feed), rate_hz);
}

void crt_feed_show_progress(const crt_feed *feed, const char *verb, double time_s) {
    double end_s = span_end_s(feed);
    if (feed->source->length_frames != CRT_UNKNOWN_LENGTH)
        end_s = fmin(end_s, (double)feed->source->length_frames / feed->source->rate_hz);
    crt_progress_show(verb, time_s - feed->start_s, isfinite(end_s) ? end_s - feed->start_s : 0);
}

void crt_feed_report(crt_feed *feed) {
    crt_scope_status status = crt_scope_take_status(feed->scope);
    crt_say("%s", feed->source->notice.text);
    if (status.bad_frames > 0)
        crt_say("%s: the beam is blanked at %" PRId64 " bad sample%s (missing, NaN, infinite or beyond 1 kV)",
                feed->source->name, status.bad_frames, crt_plural(status.bad_frames));
    if (status.beam != CRT_BEAM_DRAWING)
        crt_say("%s: little to see: %s", feed->source->name, crt_beam_explanation(status.beam));
}
