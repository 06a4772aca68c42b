/* How often a picture is redrawn: the shortest delay after which the beam's path repeats. */
#pragma once

#include "base/error.h"

typedef struct crt_refresh_meter crt_refresh_meter;

crt_refresh_meter *crt_refresh_meter_create(crt_error *err);
void crt_refresh_meter_destroy(crt_refresh_meter *meter);

/* In frames, or 0 if the path does not repeat within half the stretch. */
double crt_refresh_period(crt_refresh_meter *meter, const float *x, const float *y, int count);
