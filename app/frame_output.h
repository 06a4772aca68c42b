/* Where `render` puts its frames: one picture, numbered pictures, or a stream of raw pixels. */
#pragma once

#include "app/file_name.h"
#include "app/options.h"
#include "platform/output_file.h"
#include "render/renderer.h"

typedef enum crt_frame_format { CRT_FRAME_PNG, CRT_FRAME_PFM, CRT_FRAME_RAW } crt_frame_format;

typedef struct crt_frame_output {
    const crt_request *request;
    crt_frame_format format;
    bool single; /* It holds one frame. */
    crt_name_pattern pattern;
    crt_output_file raw;
    float *light;
    int64_t count;
} crt_frame_output;

/* Chooses the format by the output's name and checks that it can be written. Close it even if this fails. */
bool crt_frame_output_open(crt_frame_output *output, const crt_request *request, crt_error *err);

/* Writes the frame that the renderer exposed last. */
bool crt_frame_output_write(crt_frame_output *output, crt_renderer *renderer, crt_error *err);

/* Returns whether the output is `complete` and safely written. */
bool crt_frame_output_close(crt_frame_output *output, bool complete, crt_error *err);
