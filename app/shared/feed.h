/* A source feeding a scope as fast as a command asks, in constant memory. */
#pragma once

#include "app/shared/history.h"
#include "app/shared/input.h"
#include "base/source.h"

typedef struct crt_feed {
    crt_source *source;
    crt_scope *scope;
    crt_settings settings; /* As the scope has them. */
    crt_signal signal;
    crt_history history;    /* Kept only for the inside view. */
    double start_s, stop_s; /* The span that was asked for. Without --duration it stops at infinity. */
    double end_s;           /* Of the source: infinity until reading has found it. */
    int64_t next_frame;
    float *block;

    int heard[2];
    int64_t sound_frame; /* The source's frame at the head of `sound`. */
    crt_samples sound;   /* Stereo. */
} crt_feed;

/* Opens the request's source, and keeps its sound from `sound_from_s` on, which may be infinity. Close the
 * feed even if this fails. */
bool crt_feed_open(crt_feed *feed, const crt_request *request, double sound_from_s, crt_error *err);
void crt_feed_close(crt_feed *feed);

/* Gives the scope what it needs to reach `until_s`, without moving the beam. */
bool crt_feed_fill(crt_feed *feed, double until_s, crt_error *err);

/* Moves the beam on to `time_s` unseen, seeking where that changes nothing. It stops short if the source
 * ends. */
bool crt_feed_skip(crt_feed *feed, double time_s, crt_error *err);

/* Replaces `sound` with what has been kept from before `until_s`. */
bool crt_feed_take_sound(crt_feed *feed, double until_s, crt_samples *sound, crt_error *err);

/* Reads as far as the span's start, which should be near, and fails if the source has nothing there. */
bool crt_feed_check_start(crt_feed *feed, crt_error *err);

/* Of frames or rows at n / rate: the span's first n, and the n after its last as far as reading has shown. */
int64_t crt_feed_first_step(const crt_feed *feed, double rate_hz);
int64_t crt_feed_end_step(const crt_feed *feed, double rate_hz);

void crt_feed_show_progress(const crt_feed *feed, const char *verb, double time_s);

/* Tells the user about a dark screen, bad samples and the source's notice. */
void crt_feed_report(crt_feed *feed);
