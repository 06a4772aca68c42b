/* The test card as the scope draws it. */
#pragma once

#include "base/error.h"

#include <stdio.h>

/* Writes an <img> of one round of X, Y pairs, repeated until the phosphor is steady. The screen has room for
 * `reach_v` each way. */
bool crt_card_picture_write(FILE *out, const float *points, size_t count, double reach_v,
                            const char *description, crt_error *err);
