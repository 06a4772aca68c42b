/* Writes samples to a file or a pipe. A file is replaced only by a complete new one. */
#pragma once

#include "capture/capture.h"

typedef enum crt_sound_format {
    CRT_SOUND_WAV,  /* 32-bit float, and RF64 past 4 GiB. */
    CRT_SOUND_FLAC, /* 24-bit. */
    CRT_SOUND_F32LE,
    CRT_SOUND_S16LE,
} crt_sound_format;

typedef struct crt_sound_desc {
    const char *name; /* "-" is standard output. It must outlive the writer. */
    crt_sound_format format;
    double rate_hz;
    int channel_count;
    /* Or CRT_UNKNOWN_LENGTH. A WAV file's header is put right at the end; a pipe's cannot be. */
    int64_t length_frames;
} crt_sound_desc;

typedef struct crt_sound_writer crt_sound_writer;

crt_sound_writer *crt_sound_writer_open(const crt_sound_desc *desc, crt_error *err);

/* The formats of whole numbers clip at full scale. */
bool crt_sound_writer_write(crt_sound_writer *writer, const float *frames, size_t count, crt_error *err);

/* Puts a `complete` file in its place, or else discards it. Returns whether it is in place. */
bool crt_sound_writer_close(crt_sound_writer *writer, bool complete, crt_error *err);
