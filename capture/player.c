/* A worker reads the source into the playhead's queue, and opens and closes the speaker. It does these with
 * the lock released. Both threads move time on, since either may be held up for long. */
#include "capture/player.h"

#include "base/memory.h"
#include "base/numeric.h"
#include "capture/capture.h"
#include "capture/soundtrack.h"
#include "platform/clock.h"
#include "platform/sound_system.h"
#include "platform/thread.h"

#include <stdlib.h>

enum { BLOCK_SAMPLES = 1 << 16, NO_SEEK = -1 };
static const double BLOCK_S = 0.004, PAUSED_BLOCK_S = 0.05, REST_S = 0.008, PAUSED_REST_S = 0.5;
static const double READ_AHEAD_S = 0.4, SCENE_READ_AHEAD_S = 0.05, AFTERGLOW_S = 0.3;
static const double DRIVEN_READ_AHEAD_S = 0.014, SLOW_READ_MEMORY_S = 1;
static const double SPEAKER_WAIT_S = 0.5, SPEAKER_IDLE_S = 2, SPEAKER_RETRY_S = 3, DESTROY_WITHIN_S = 0.45;
static const double MIN_AUDIBLE_RATE_HZ = 1000, MAX_AUDIBLE_RATE_HZ = 1e6;

struct crt_player {
    crt_worker *worker;
    crt_source *source; /* Only the worker touches it, and `block`. */
    float block[BLOCK_SAMPLES];

    crt_playhead playhead;
    crt_soundtrack track;
    crt_transport transport;
    int64_t first, last; /* The span. `last` is one past it, or INT64_MAX. */
    int64_t length;      /* The source's, or CRT_UNKNOWN_LENGTH. */
    int64_t next;        /* The source's frame that is queued next. */
    int64_t seek_to;     /* Asked of the worker, or NO_SEEK. */
    int64_t loop_frames; /* The length of a lap, once there has been one. */
    bool started, finished, failed;
    double cued_until_s;   /* Till then the picture waits for the speaker to open. */
    double wanted_s;       /* When the speaker was last needed. */
    double opened_s;       /* When it was last opened. */
    double slowest_read_s; /* Of late. */
    crt_device_health health;
    crt_error message;
};

static bool is_live(const crt_player *player) {
    return player->playhead.kind == CRT_SOURCE_LIVE;
}

static bool can_seek(const crt_player *player) {
    return crt_source_kind_rewinds(player->playhead.kind);
}

static bool has_ended(const crt_player *player) {
    return player->finished && crt_playhead_ahead(&player->playhead) <= 0;
}

static double speed(const crt_player *player) {
    return is_live(player) ? 1 : CRT_CLAMP(player->transport.speed, 1e-4, 1);
}

static bool wants_sound(const crt_player *player) {
    double rate_hz = player->playhead.rate_hz;
    return player->transport.audible && !player->transport.paused && speed(player) == 1 && !is_live(player) &&
           !has_ended(player) && rate_hz >= MIN_AUDIBLE_RATE_HZ && rate_hz <= MAX_AUDIBLE_RATE_HZ;
}

static void tick(crt_player *player) {
    double now_s = crt_clock_now_s();
    crt_pace pace = {
        .speed = player->transport.paused ? 0 : speed(player), .heard = NAN, .finished = player->finished};
    crt_speaker *speaker = player->track.speaker;
    if (wants_sound(player)) {
        player->wanted_s = now_s;
        if (speaker)
            crt_speaker_set_volume(speaker, player->transport.volume);
        bool opening = !speaker || crt_stream_get_state(crt_speaker_stream(speaker)) == CRT_STREAM_OPENING;
        if (opening && now_s < player->cued_until_s)
            pace.speed = 0;
        pace.heard = crt_soundtrack_play(&player->track, &player->playhead, now_s);
    } else {
        crt_soundtrack_stop(&player->track);
    }
    crt_playhead_advance(&player->playhead, now_s, pace);
}

static double frames_ahead(const crt_player *player) {
    const crt_playhead *playhead = &player->playhead;
    return (double)playhead->queue.written - CRT_MAX(playhead->head, playhead->rushed);
}

/* The source's frame at the head. */
static double position(const crt_player *player) {
    double frame = (double)player->next - frames_ahead(player);
    double before = (double)player->first - frame, lap = (double)player->loop_frames + 1;
    if (before > 0 && player->loop_frames > 0)
        frame += ceil(before / lap) * lap;
    return CRT_MAX(frame, (double)player->first);
}

static void fail(crt_player *player, const crt_error *cause) {
    player->failed = player->finished = true;
    player->message = *cause;
}

/* One that was refused makes way for another try: the server may only have been restarting. */
static bool speaker_is_spent(const crt_player *player) {
    double now_s = crt_clock_now_s();
    if (!wants_sound(player))
        return now_s > player->wanted_s + SPEAKER_IDLE_S;
    return now_s > player->opened_s + SPEAKER_RETRY_S &&
           crt_stream_get_state(crt_speaker_stream(player->track.speaker)) == CRT_STREAM_REFUSED;
}

static void mind_speaker(crt_worker *worker, crt_player *player) {
    crt_speaker *speaker = player->track.speaker;
    if (!speaker && wants_sound(player)) {
        crt_speaker_desc desc = {"device", player->playhead.rate_hz, .channel_count = 2, .gentle = true};
        player->track.speaker = crt_speaker_open(&desc, NULL);
        player->opened_s = crt_clock_now_s();
    } else if (speaker && speaker_is_spent(player)) {
        player->track.speaker = NULL;
        crt_worker_unlock(worker);
        crt_speaker_close(speaker);
        crt_worker_lock(worker);
    }
}

static void seek_source(crt_worker *worker, crt_player *player) {
    int64_t frame = player->seek_to;
    player->seek_to = NO_SEEK;
    crt_error err;
    crt_worker_unlock(worker);
    int64_t reached = player->source->seek(player->source, frame, &err);
    crt_worker_lock(worker);
    if (player->seek_to != NO_SEEK)
        return;
    if (reached < 0) {
        fail(player, &err);
    } else if (reached < frame) {
        player->next = player->length = reached;
        player->message = player->source->notice;
        crt_playhead_end_rush(&player->playhead);
        player->finished = true;
    }
}

/* A change to a scene shows once what was read ahead has played, and a read must end before that has. */
static double scene_lead_s(const crt_player *player) {
    return player->transport.is_driven
               ? CRT_MIN(DRIVEN_READ_AHEAD_S + player->slowest_read_s, SCENE_READ_AHEAD_S)
               : SCENE_READ_AHEAD_S;
}

static size_t frames_to_read(const crt_player *player) {
    const crt_playhead *playhead = &player->playhead;
    double rate_hz = playhead->rate_hz, block_s = BLOCK_S, lead_s = READ_AHEAD_S;
    if (is_live(player)) {
        lead_s = INFINITY;
        block_s = player->transport.paused ? PAUSED_BLOCK_S : BLOCK_S;
    } else if (playhead->kind == CRT_SOURCE_SCENE) {
        lead_s = scene_lead_s(player) * speed(player);
        block_s *= speed(player);
    }
    if (player->track.sounding)
        lead_s = CRT_MAX(lead_s, crt_speaker_latency_s(player->track.speaker) + SCENE_READ_AHEAD_S);
    size_t block = (size_t)CRT_CLAMP(block_s * rate_hz, 1,
                                     (double)BLOCK_SAMPLES / (double)playhead->queue.channel_count);
    bool has_room = crt_ring_room(&playhead->queue) >= block + playhead->queue.capacity / 4;
    if (player->finished || !has_room || crt_playhead_ahead(playhead) >= CRT_MAX(lead_s * rate_hz, 2))
        return 0;
    return block;
}

static void read_source(crt_worker *worker, crt_player *player, size_t count) {
    count = CRT_MIN(count, (size_t)(player->last - player->next));
    crt_source *source = player->source;
    crt_error err;
    crt_worker_unlock(worker);
    double began_s = crt_clock_now_s();
    int64_t got = source->read(source, player->block, count, &err);
    crt_worker_lock(worker);
    player->slowest_read_s =
        CRT_MAX(crt_clock_now_s() - began_s, player->slowest_read_s * (1 - BLOCK_S / SLOW_READ_MEMORY_S));
    player->health = crt_device_get_health(source);
    if (player->seek_to != NO_SEEK)
        return;
    if (got < 0) {
        fail(player, &err);
        return;
    }
    tick(player); /* The time spent waiting must not count against these frames. */
    if (!is_live(player) || !player->transport.paused)
        crt_ring_write(&player->playhead.queue, player->block, got);
    if (player->transport.tap.take)
        player->transport.tap.take(player->transport.tap.context, player->block, got);
    player->next += got;
    player->started = true;
    player->message = source->notice;
    if ((size_t)got < count)
        player->length = player->next;
    player->finished = (size_t)got < count || player->next >= player->last;
    if (player->finished)
        crt_playhead_end_rush(&player->playhead);
}

static void loop_back(crt_player *player) {
    if (!player->finished || player->failed || !player->transport.loop || !can_seek(player) ||
        player->next <= player->first)
        return;
    crt_ring_write_gap(&player->playhead.queue, 1);
    player->loop_frames = player->next - player->first;
    player->seek_to = player->next = player->first;
    player->finished = false;
}

/* Returns how long to rest. */
static double do_next_job(crt_worker *worker, crt_player *player) {
    tick(player);
    mind_speaker(worker, player);
    loop_back(player);
    size_t count = frames_to_read(player);
    if (player->seek_to != NO_SEEK)
        seek_source(worker, player);
    else if (count > 0)
        read_source(worker, player, count);
    else
        return player->transport.paused || has_ended(player) ? PAUSED_REST_S : REST_S;
    return 0;
}

static void close_source(crt_player *player) {
    if (player->source)
        player->source->close(player->source);
    player->source = NULL;
}

static void run(crt_worker *worker, void *state) {
    crt_player *player = state;
    for (double rest_s = 0; crt_worker_rest(worker, rest_s);) {
        crt_worker_lock(worker);
        rest_s = do_next_job(worker, player);
        crt_worker_unlock(worker);
    }
    close_source(player);
    crt_speaker_close(player->track.speaker);
}

static void release(void *state) {
    crt_player *player = state;
    close_source(player);
    crt_playhead_destroy(&player->playhead);
    free(player);
}

static int64_t to_frames(double time_s, double rate_hz) {
    return llround(CRT_CLAMP(time_s * rate_hz, 0, 0x1p61));
}

crt_player *crt_player_create(crt_source *source, crt_player_span span, const int heard[2],
                              const crt_transport *transport, crt_error *err) {
    double now_s = crt_clock_now_s();
    crt_player *player = crt_allocate(1, sizeof *player, err);
    if (!player || !crt_playhead_create(&player->playhead, source, now_s, err)) {
        source->close(source);
        free(player);
        return NULL;
    }
    crt_sound_system_hush();
    player->source = source;
    player->transport = *transport;
    for (int side = 0; side < 2; side++)
        player->track.channels[side] = CRT_CLAMP(heard[side], 0, source->channel_count - 1);
    player->first = player->next = to_frames(span.start_s, source->rate_hz);
    player->last = span.duration_s > 0
                       ? player->first + CRT_MAX(to_frames(span.duration_s, source->rate_hz), 1)
                       : INT64_MAX;
    player->length = crt_source_is_endless(source) ? CRT_UNKNOWN_LENGTH : source->length_frames;
    player->seek_to = player->first > 0 ? player->first : NO_SEEK;
    player->cued_until_s = now_s + SPEAKER_WAIT_S;
    player->message = source->notice;
    crt_worker *worker = crt_worker_start((crt_worker_desc){run, release, player}, err);
    if (!worker)
        return NULL;
    player->worker = worker;
    return player;
}

void crt_player_destroy(crt_player *player) {
    if (player)
        crt_worker_dismiss(player->worker, DESTROY_WITHIN_S);
}

size_t crt_player_take(crt_player *player, float *frames, size_t capacity) {
    crt_worker_lock(player->worker);
    tick(player);
    size_t count = crt_playhead_take(&player->playhead, frames, capacity);
    crt_worker_unlock(player->worker);
    return count;
}

static void restart_at(crt_player *player, int64_t frame, int64_t afterglow_frames) {
    if (player->length != CRT_UNKNOWN_LENGTH)
        frame = CRT_MIN(frame, player->length);
    frame = CRT_MAX(CRT_MIN(frame, player->last), player->first);
    afterglow_frames = CRT_MIN(afterglow_frames, (int64_t)player->playhead.queue.capacity / 2);
    player->seek_to = player->next = CRT_MAX(frame - afterglow_frames, player->first);
    player->finished = player->failed = false;
    player->loop_frames = 0;
    crt_soundtrack_stop(&player->track);
    crt_playhead_restart(&player->playhead, frame - player->next);
}

void crt_player_set_transport(crt_player *player, const crt_transport *transport) {
    crt_worker_lock(player->worker);
    tick(player);
    crt_transport before = player->transport;
    player->transport = *transport;
    if (before.paused && !transport->paused) {
        player->cued_until_s = crt_clock_now_s() + SPEAKER_WAIT_S;
        if (is_live(player))
            crt_playhead_restart(&player->playhead, 0);
    }
    /* What was read ahead at the old speed would hold a scene's changes back. */
    if (player->playhead.kind == CRT_SOURCE_SCENE && transport->speed < before.speed && !transport->paused)
        restart_at(player, (int64_t)position(player), 0);
    tick(player);
    crt_worker_unlock(player->worker);
    if (before.paused != transport->paused || before.loop != transport->loop)
        crt_worker_wake(player->worker);
}

void crt_player_seek(crt_player *player, double position_s) {
    if (!can_seek(player))
        return;
    double rate_hz = player->playhead.rate_hz;
    crt_worker_lock(player->worker);
    if (has_ended(player))
        player->cued_until_s = crt_clock_now_s() + SPEAKER_WAIT_S;
    restart_at(player, to_frames(position_s, rate_hz),
               player->transport.paused ? to_frames(AFTERGLOW_S, rate_hz) : 0);
    crt_worker_unlock(player->worker);
    crt_worker_wake(player->worker);
}

static crt_player_state state(const crt_player *player) {
    if (has_ended(player))
        return player->failed ? CRT_PLAYER_FAILED : CRT_PLAYER_ENDED;
    if (player->health.lost)
        return CRT_PLAYER_DEVICE_LOST;
    return !player->started || crt_playhead_is_stalled(&player->playhead) ? CRT_PLAYER_WAITING
                                                                          : CRT_PLAYER_RUNNING;
}

crt_player_status crt_player_get_status(crt_player *player) {
    double rate_hz = player->playhead.rate_hz;
    crt_worker_lock(player->worker);
    crt_player_status status = {.state = state(player),
                                .position_s = position(player) / rate_hz,
                                .length_s = (double)CRT_MAX(player->length, 0) / rate_hz,
                                .ahead_s = frames_ahead(player) / rate_hz,
                                .sounding = player->track.sounding,
                                .overruns = player->health.overruns,
                                .message = player->message};
    crt_worker_unlock(player->worker);
    return status;
}
