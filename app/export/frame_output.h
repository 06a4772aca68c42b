/* Where `render` puts its frames: one picture, numbered pictures, a video, or a stream of raw pixels. */
#pragma once

#include "app/export/png_batch.h"
#include "app/export/video.h"
#include "app/shared/feed.h"
#include "app/shared/file_name.h"
#include "render/renderer.h"

typedef enum crt_frame_format {
    CRT_FRAME_PNG,
    CRT_FRAME_PFM,
    CRT_FRAME_RAW,
    CRT_FRAME_VIDEO
} crt_frame_format;

typedef struct crt_frame_output {
    const crt_request *request;
    crt_frame_format format;
    bool single; /* It holds one frame. */
    crt_name_pattern pattern;
    crt_output_file raw;
    crt_video video;
    crt_png_batch pngs;
    float *light;
    int64_t count;
} crt_frame_output;

/* Chooses the format by the output's name, fits the request to it, and checks that it can be written. Close
 * it even if this fails. */
bool crt_frame_output_open(crt_frame_output *output, crt_request *request, crt_error *err);

/* Before the first frame. A rate of 0 means no sound. */
bool crt_frame_output_begin(crt_frame_output *output, crt_renderer *renderer, double sound_rate_hz,
                            crt_error *err);

/* Writes the frame that the renderer exposed last. Only a video takes its sound. */
bool crt_frame_output_write(crt_frame_output *output, crt_renderer *renderer, const crt_samples *sound,
                            crt_error *err);

/* Returns whether the output is `complete` and safely written. */
bool crt_frame_output_close(crt_frame_output *output, bool complete, crt_error *err);
