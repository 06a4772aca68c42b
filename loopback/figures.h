/* A measured path as named numbers, for programs. */
#pragma once

#include "loopback/path.h"

typedef struct crt_path_figure {
    const char *channel; /* "x", "y", or "" for the path as a whole. */
    const char *key;
    double value; /* NaN if it could not be measured. */
    bool is_flag; /* Then 1 is true and 0 is false. */
} crt_path_figure;

/* False past the last one. */
bool crt_path_figure_at(const crt_path *path, size_t index, crt_path_figure *figure);
