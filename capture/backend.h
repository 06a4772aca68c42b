/* The kinds of source behind crt_capture_open. Each takes over an input passed by value, also on failure.
 * Their messages leave the source's name to the caller while opening, and include it afterwards. */
#pragma once

#include "capture/capture.h"
#include "capture/pcm.h"

/* Plain samples in a file or a pipe. */
crt_source *crt_pcm_source_open(crt_pcm pcm, crt_error *err);

/* NULL if libsndfile refuses the file, or is known to misread it. */
crt_source *crt_sound_file_open(const char *path, crt_input *input,
                                const unsigned char magic[CRT_MAGIC_BYTES]);

crt_source *crt_ffmpeg_open_file(const char *path, crt_error *err);
/* `magic` is what has already been read from the pipe. */
crt_source *crt_ffmpeg_open_pipe(crt_input input, const unsigned char magic[CRT_MAGIC_BYTES], crt_error *err);

/* `name` is "device", "device:NAME" or "monitor". */
crt_source *crt_device_open(const char *name, const crt_capture_options *options, crt_error *err);

/* Seeks by reading: from `position`, where the source stands, to `frame`. Returns as seek() does. */
int64_t crt_source_skip(crt_source *source, int64_t position, int64_t frame, crt_error *err);

/* Sets the notice that the source's sound ends early, at `end_frame`. */
void crt_source_note_truncation(crt_source *source, int64_t end_frame);

/* As crt_source_failed, for a source that ends before its first frame. */
int64_t crt_source_found_empty(const crt_source *source, crt_error *err);

/* Refuses a rate or channel count that no real source has. */
bool crt_check_format(double rate_hz, int channel_count, crt_error *err);
