/* A stream of interleaved float samples, in volts. Files, pipes, devices and scenes all look like this.
 * A NaN sample marks a gap: the scope blanks its beam there. One thread at a time may use a source. */
#pragma once

#include "base/error.h"
#include "base/memory.h"

#include <stddef.h>
#include <stdint.h>

#define CRT_LARGEST_VOLTS 1000.0F /* A sample beyond this is not a signal, and counts as a gap. */

enum { CRT_MAX_CHANNELS = 64, CRT_UNKNOWN_LENGTH = -1 };

typedef enum crt_source_kind {
    CRT_SOURCE_FILE,  /* Ends, and can seek. */
    CRT_SOURCE_PIPE,  /* Ends, may stall, and seeks only forward. */
    CRT_SOURCE_LIVE,  /* Endless, arrives in real time, and seeks only forward, by waiting. */
    CRT_SOURCE_SCENE, /* Endless, and can seek. */
} crt_source_kind;

typedef struct crt_source crt_source;

struct crt_source {
    crt_source_kind kind;
    char name[256];
    double rate_hz;
    int channel_count;
    int64_t
        length_frames; /* What the header claims, or CRT_UNKNOWN_LENGTH. Only read() knows the true end. */
    crt_error notice;  /* What the user should hear although reading went on, such as a truncation. */

    crt_source *origin; /* The source that this one filters, or NULL. */

    /* Waits for `count` frames, and gives fewer only at the end. Returns -1 on failure. */
    int64_t (*read)(crt_source *source, float *frames, size_t count, crt_error *err);
    /* Returns the frame that the next read starts at: `frame`, or the end if that is sooner. -1 on failure.
     */
    int64_t (*seek)(crt_source *source, int64_t frame, crt_error *err);
    void (*close)(crt_source *source);
};

typedef CRT_ARRAY(float) crt_samples;

/* Puts the source's name before the message, and returns the -1 of a failed read or seek. */
static inline int64_t crt_source_failed(const crt_source *source, crt_error *err) {
    crt_error_place(err, "%s", source->name);
    return -1;
}

/* The source itself, or the one behind its filters. */
static inline crt_source *crt_source_root(crt_source *source) {
    return source->origin ? crt_source_root(source->origin) : source;
}

static inline bool crt_source_is_endless(const crt_source *source) {
    return source->kind == CRT_SOURCE_LIVE || source->kind == CRT_SOURCE_SCENE;
}

static inline bool crt_source_kind_rewinds(crt_source_kind kind) {
    return kind == CRT_SOURCE_FILE || kind == CRT_SOURCE_SCENE;
}
