#include "capture/device/stream.h"

#include "base/numeric.h"
#include "base/quantity.h"
#include "base/text.h"
#include "capture/device/catalogue.h"
#include "platform/clock.h"
#include "platform/thread.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static const double LATENCY_S = 0.04;
static const double LOST_AFTER_S = 0.4;  /* Without a callback. */
static const double FIRST_BLOCK_S = 2.1; /* An idle PulseAudio sink can take two seconds to give any. */
static const double REOPEN_AFTER_S = 3, START_POLL_S = 0.001;
static const double OPEN_WITHIN_S = 8, CLOSE_WITHIN_S = 0.3, RETRY_EVERY_S = 0.5, WATCH_EVERY_S = 0.05;

struct crt_stream {
    crt_stream_desc desc;
    crt_worker *worker;
    _Atomic crt_stream_state state;
    _Atomic double overdue_s; /* When the device counts as lost, unless a callback comes first. */
    atomic_bool displaced;    /* The server has put another device in the place of ours. */
    atomic_bool finished;     /* PortAudio has made its last callback. */
    crt_error refusal;

    /* The rest is the worker's, and the callback's while that runs. */
    crt_stream_format format;
    crt_endpoint endpoint;
    double latency_s;
    bool after_break;
    char name[];
};

static int on_block(const void *input, void *output, unsigned long count,
                    const PaStreamCallbackTimeInfo *times, PaStreamCallbackFlags flags, void *self) {
    crt_stream *stream = self;
    double now_s = crt_clock_now_s(), delay_s = times->outputBufferDacTime - times->currentTime;
    stream->overdue_s = now_s + LOST_AFTER_S;
    if (stream->displaced) {
        if (output)
            memset(output, 0, count * stream->format.channel_count * sizeof(float));
        stream->after_break = true;
        return paContinue;
    }
    stream->desc.process(stream->desc.state,
                         &(crt_stream_block){
                             .input = input,
                             .output = output,
                             .count = count,
                             .after_break = stream->after_break,
                             .after_xrun = flags & (paInputOverflow | paOutputUnderflow),
                             .now_s = now_s,
                             .delay_s = delay_s > 0 && delay_s < 1 ? delay_s : stream->latency_s,
                         });
    stream->after_break = false;
    return paContinue;
}

static PaError open_at(crt_stream *stream, const crt_stream_format *format, PaStream **device) {
    PaStreamParameters parameters = {.device = stream->endpoint.device,
                                     .channelCount = format->channel_count,
                                     .sampleFormat = paFloat32,
                                     .suggestedLatency = stream->desc.buffer_s};
    crt_server_route route;
    if (stream->endpoint.server_name[0])
        crt_server_aim(&parameters, stream->endpoint.server_name, &route);
    bool is_output = stream->desc.is_output;
    return Pa_OpenStream(device, is_output ? NULL : &parameters, is_output ? &parameters : NULL,
                         format->rate_hz, paFramesPerBufferUnspecified, paClipOff | paDitherOff, on_block,
                         stream);
}

/* Opens the device in the format nearest to the wish. */
static PaError negotiate(crt_stream *stream, PaStream **device) {
    const crt_endpoint *endpoint = &stream->endpoint;
    crt_stream_format *format = &stream->format;
    format->rate_hz = stream->desc.rate_hz > 0 ? stream->desc.rate_hz : endpoint->rate_hz;
    /* A server would mix an input down to fewer channels. An output is free to mix. */
    int wish = stream->desc.channel_count;
    if (!stream->desc.is_output)
        wish = CRT_MAX(wish, endpoint->usual_channels);
    format->channel_count = CRT_MIN(wish, endpoint->max_channels);
    PaError failure = open_at(stream, format, device);
    if (failure && format->rate_hz != endpoint->rate_hz) {
        format->rate_hz = endpoint->rate_hz;
        failure = open_at(stream, format, device);
    }
    if (!failure) /* ALSA settles for any rate within 1% of the one asked for. */
        format->rate_hz = Pa_GetStreamInfo(*device)->sampleRate;
    format->device_rate_hz = endpoint->through_server ? endpoint->rate_hz : format->rate_hz;
    return failure;
}

static bool fail_in_portaudio(const char *action, PaError failure, crt_error *err) {
    const char *cause = failure == paUnanticipatedHostError ? Pa_GetLastHostErrorInfo()->errorText : "";
    return crt_fail(err, "cannot %s the device: %s", action, cause[0] ? cause : Pa_GetErrorText(failure));
}

static void on_finish(void *self) {
    ((crt_stream *)self)->finished = true;
}

typedef struct starter {
    PaStream *device;
    _Atomic PaError result;
} starter;

enum { STILL_STARTING = 1 }; /* Errors are negative. */

static void call_start(crt_worker *worker, void *state) {
    (void)worker;
    starter *self = state;
    self->result = Pa_StartStream(self->device);
}

/* If an ALSA device goes just as it starts, PortAudio's thread ends holding a lock that Pa_StartStream then
 * awaits for ever. So that call has a thread of its own. Such a stream is given up: `device` becomes NULL. */
static bool start_or_abandon(crt_stream *stream, PaStream **device, crt_error *err) {
    stream->finished = false;
    Pa_SetStreamFinishedCallback(*device, on_finish);
    starter *job = crt_allocate(1, sizeof *job, err);
    if (!job)
        return false;
    *job = (starter){*device, STILL_STARTING};
    crt_worker *worker = crt_worker_start((crt_worker_desc){call_start, free, job}, err);
    if (!worker)
        return false;
    while (job->result == STILL_STARTING && !stream->finished)
        crt_clock_sleep(START_POLL_S);
    if (job->result == STILL_STARTING)
        crt_clock_sleep(CLOSE_WITHIN_S); /* It may have started, and stopped at once. */
    PaError failure = job->result;
    crt_worker_dismiss(worker, 0);
    if (failure == STILL_STARTING) {
        *device = NULL;
        failure = paDeviceUnavailable;
    }
    return !failure || fail_in_portaudio("start", failure, err);
}

static bool start_device(crt_stream *stream, crt_catalogue *catalogue, PaStream **device, crt_error *err) {
    bool is_first = stream->state == CRT_STREAM_OPENING;
    PaError failure = is_first ? negotiate(stream, device) : open_at(stream, &stream->format, device);
    if (failure) {
        *device = NULL;
        return fail_in_portaudio("open", failure, err);
    }
    if (is_first && !stream->desc.prepare(stream->desc.state, &stream->format, err))
        return false;
    stream->latency_s = Pa_GetStreamInfo(*device)->outputLatency;
    stream->after_break = true;
    stream->displaced = false;
    stream->overdue_s = crt_clock_now_s() + (is_first ? FIRST_BLOCK_S : 0);
    bool started = start_or_abandon(stream, device, err);
    catalogue->ends_portaudio &= *device != NULL; /* Ending it would close an abandoned stream. */
    return started;
}

/* When a device goes, or stops being the default, the server moves even the streams that asked for it by
 * name. They would then hear the microphone, or play a scope's signal through the loudspeakers. */
static bool still_has_its_device(crt_stream *stream, crt_catalogue *catalogue) {
    if (!crt_server_await_change(catalogue->server, WATCH_EVERY_S))
        return true;
    crt_endpoint now;
    bool same = crt_server_list(catalogue->server, &catalogue->server_devices) &&
                crt_catalogue_find(catalogue, stream->name, stream->desc.is_output, &now, NULL) &&
                strcmp(now.server_name, stream->endpoint.server_name) == 0 &&
                (now.is_default || !stream->endpoint.is_default);
    stream->endpoint.is_default = same && now.is_default;
    stream->displaced = !same;
    return same;
}

static void watch(crt_worker *worker, crt_stream *stream, crt_catalogue *catalogue, PaStream *device) {
    bool is_named = stream->endpoint.server_name[0];
    stream->state = CRT_STREAM_RUNNING;
    while (crt_worker_rest(worker, is_named ? 0 : WATCH_EVERY_S) && Pa_IsStreamActive(device) == 1 &&
           crt_clock_now_s() < stream->overdue_s + REOPEN_AFTER_S &&
           (!is_named || still_has_its_device(stream, catalogue))) {
    }
    stream->state = CRT_STREAM_LOST;
}

/* Closing a stream of a dead JACK server hangs with PortAudio's lock held, or aborts the program. A frozen
 * server may yet die, so this waits until it has done that or thawed. */
static bool jack_lives(const crt_stream *stream, PaStream *device) {
    while (Pa_IsStreamActive(device) == 1 && crt_clock_now_s() > stream->overdue_s)
        crt_clock_sleep(WATCH_EVERY_S);
    return Pa_IsStreamActive(device) == 1;
}

/* One connection, from opening to loss. */
static void attempt(crt_worker *worker, crt_stream *stream) {
    crt_catalogue catalogue;
    PaStream *device = NULL;
    /* While a server restarts, the bare sound card is left free for it. */
    bool started = crt_catalogue_open(&catalogue, stream->endpoint.through_server, &stream->refusal) &&
                   crt_catalogue_find(&catalogue, stream->name, stream->desc.is_output, &stream->endpoint,
                                      &stream->refusal);
    if (started) {
        crt_portaudio_lock();
        started = start_device(stream, &catalogue, &device, &stream->refusal);
        crt_portaudio_unlock();
    }
    if (started)
        watch(worker, stream, &catalogue, device);
    else if (stream->state == CRT_STREAM_OPENING)
        stream->state = CRT_STREAM_REFUSED;
    if (device && (!started || !stream->endpoint.through_jack || jack_lives(stream, device))) {
        crt_portaudio_lock();
        Pa_CloseStream(device);
        crt_portaudio_unlock();
    }
    crt_catalogue_close(&catalogue);
}

static void run(crt_worker *worker, void *self) {
    crt_stream *stream = self;
    do
        attempt(worker, stream);
    while (stream->state != CRT_STREAM_REFUSED && crt_worker_rest(worker, RETRY_EVERY_S));
}

static void release(void *self) {
    crt_stream *stream = self;
    stream->desc.release(stream->desc.state);
    free(stream);
}

crt_stream *crt_stream_start(const crt_stream_desc *desc, crt_error *err) {
    crt_sound_system_hush();
    size_t name_size = strlen(desc->name) + 1;
    crt_stream *stream = crt_allocate(1, sizeof *stream + name_size, err);
    if (!stream) {
        desc->release(desc->state);
        return NULL;
    }
    stream->desc = *desc;
    stream->desc.buffer_s = desc->buffer_s > 0 ? desc->buffer_s : LATENCY_S;
    memcpy(stream->name, desc->name, name_size);
    crt_worker *worker = crt_worker_start((crt_worker_desc){run, release, stream}, err);
    if (!worker)
        return NULL;
    stream->worker = worker;
    return stream;
}

void crt_stream_close(crt_stream *stream) {
    crt_worker_dismiss(stream->worker, CLOSE_WITHIN_S);
}

crt_stream_state crt_stream_get_state(const crt_stream *stream) {
    crt_stream_state state = stream->state;
    return state == CRT_STREAM_RUNNING && crt_clock_now_s() > stream->overdue_s ? CRT_STREAM_LOST : state;
}

bool crt_stream_await_open(const crt_stream *stream, crt_error *err) {
    double deadline_s = crt_clock_now_s() + OPEN_WITHIN_S;
    while (stream->state == CRT_STREAM_OPENING) {
        if (crt_clock_now_s() > deadline_s)
            return crt_fail(err, "the sound system does not answer");
        crt_clock_sleep(0.002);
    }
    return stream->state != CRT_STREAM_REFUSED || crt_fail(err, "%s", stream->refusal.text);
}

crt_text crt_stream_rate_remark(const crt_stream_format *format, double wish_hz) {
    crt_text remark = {""};
    crt_short_text own = crt_quantity_format(format->device_rate_hz, "Hz", 6);
    if (wish_hz > 0 && format->rate_hz != wish_hz)
        crt_append(remark.text, "lacks %s, and runs at %s", crt_quantity_format(wish_hz, "Hz", 6).text,
                   own.text);
    else if (format->rate_hz != format->device_rate_hz)
        crt_append(remark.text, "runs at %s, and the sound server resamples it", own.text);
    return remark;
}
