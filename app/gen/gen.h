/* `crtscope gen`, and what its parts share. */
#pragma once

#include "app/shared/options.h"

bool crt_gen_run(const crt_request *request, crt_error *err);

/* The rate at which the request's device runs, or 0 if that is not known. */
double crt_gen_device_rate_hz(const crt_request *request);

/* Plays `frame_count` frames on the request's device, or fewer if the user interrupts. */
bool crt_gen_play(crt_source *source, int64_t frame_count, const crt_request *request, crt_error *err);

/* Writes the redraws that begin in `count` frames from `first`. The scene has CRT_ILDA_CHANNELS. */
bool crt_gen_write_ilda(crt_source *scene, int64_t first, int64_t count, const crt_request *request,
                        crt_error *err);
