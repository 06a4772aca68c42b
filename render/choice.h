/* Which renderer draws a job that has no window. */
#pragma once

#include "render/renderer.h"

typedef enum crt_renderer_choice { CRT_RENDERER_AUTO, CRT_RENDERER_GL, CRT_RENDERER_CPU } crt_renderer_choice;

/* Gives it configured. Without a GPU, or for a single picture, the CPU renderer is always the faster.
 * Otherwise CRT_RENDERER_AUTO times a few frames on each. */
crt_renderer *crt_renderer_open(crt_renderer_choice choice, const crt_settings *settings, bool many_frames,
                                crt_error *err);

/* Destroys the slower of two configured renderers, and returns the other, cleared. */
crt_renderer *crt_renderer_race(crt_renderer *first, crt_renderer *second);
