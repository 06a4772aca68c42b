/* The readings that a lesson can take from an observation. Lengths are in divisions, and times are in seconds
 * from the start of the watch. What cannot be read is NaN. */
#pragma once

#include "app/lesson/observation.h"

typedef enum crt_evidence { CRT_OF_BEAM = 1, CRT_OF_LIGHT = 2 } crt_evidence;

typedef struct crt_instrument {
    const char *name; /* NULL ends the table. */
    int argument_count;
    crt_evidence needs;
    double (*read)(const crt_observation *seen, const double *arguments);
} crt_instrument;

extern const crt_instrument crt_instruments[];
