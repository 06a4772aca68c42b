/* The test card as the scope draws it. */
#pragma once

#include "render/renderer.h"

#include <stdio.h>

/* Writes an <img> of one round of X, Y pairs, repeated until the phosphor is steady. */
bool crt_card_picture_write(FILE *out, crt_renderer *renderer, const float *points, size_t count,
                            const char *description, crt_error *err);
