/* Known signals, and what the tests of capture/ share. */
#pragma once

#include "base/memory.h"
#include "capture/capture.h"
#include "capture/player.h"
#include "platform/clock.h"
#include "tests/support/check.h"
#include "tests/support/program.h"

#include <stdatomic.h>

enum { RATE_HZ = 48000 };

/* Polls until the condition holds. The limit is generous, for a loaded machine. */
#define eventually(condition)                                                                                \
    for (double limit_s = crt_clock_now_s() + 20; !(condition); crt_clock_sleep(0.004))                      \
        if (crt_clock_now_s() > limit_s)                                                                     \
    fail_msg("never true: %s", #condition)

#define ffmpeg(...) program_succeeded(program_run(ARGUMENTS("ffmpeg", "-v", "error", "-y", __VA_ARGS__)))

/* A stereo chirp that never repeats, in values that 16 bits hold exactly. */
float chirp(int64_t frame, int channel);
void write_chirp_wav(const char *name, int frame_count);

/* These fail the test unless the source opens, or is refused in one line that holds `cause`. */
crt_source *open_source(const char *name, crt_capture_options options);
void assert_refused(const char *name, crt_capture_options options, const char *cause);

/* Reads up to `count` frames, which must be the chirp's from `first` on, and returns how many came. */
int64_t read_chirp(crt_source *source, int64_t first, int64_t count, double tolerance);

/* A source whose frames hold their own number, unless it has a waveform. Endless if its length is unknown. */
typedef struct counter {
    crt_source source;
    float (*waveform)(int64_t frame, int channel);
    _Atomic int64_t position, stall_at, fail_at;
    atomic_bool closed;
} counter;

crt_source *counter_start(counter *self, crt_source_kind kind, int64_t length_frames);

/* Watches a player's first channel. */
typedef struct viewer {
    crt_player *player;
    float first, last; /* Of the frames that are not blank. */
    int64_t frames, blanks;
    int cuts, unmarked_jumps; /* Breaks in a counter's numbers with a blank frame, and without. */
    bool blank;
} viewer;

viewer viewer_start(crt_source *source, crt_player_span span, crt_transport transport);
/* Takes all that is due. */
crt_player_status viewer_look(viewer *self);
