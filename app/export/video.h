/* A video file, encoded by the ffmpeg program while the frames are still being drawn. */
#pragma once

#include "app/shared/options.h"
#include "platform/output_file.h"
#include "platform/process.h"

#define CRT_VIDEO_NAMES "x.mp4, .webm, .mkv, .mov, .gif"

typedef struct crt_video_format crt_video_format;

/* By the name's extension, or NULL. */
const crt_video_format *crt_video_format_for(const char *name);

/* Makes the size and frame rate ones that the format can hold, and tells the user what had to change. */
bool crt_video_fit(const crt_video_format *format, crt_request *request, crt_error *err);

/* It must start all zero, and must not move. */
typedef struct crt_video {
    const crt_request *request;
    crt_output_file file;
    crt_process encoder;
    FILE *pipe;
    bool has_sound;
    int64_t frame_count;
} crt_video;

/* The renderer must be dark, and is left so. A rate of 0 means no sound. Close it even if this fails. */
bool crt_video_open(crt_video *video, const crt_request *request, crt_renderer *renderer,
                    double sound_rate_hz, crt_error *err);

/* `sound` is the stereo frames that play during this picture. */
bool crt_video_write(crt_video *video, const uint8_t *rgba, const float *sound, size_t sound_count,
                     crt_error *err);

/* Returns whether the video is `complete` and in its place. Otherwise any older file is as it was. */
bool crt_video_close(crt_video *video, bool complete, crt_error *err);
