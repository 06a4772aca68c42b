/* A measured signal path, reduced to the few figures that shape a picture, and stored as INI text. */
#pragma once

#include "loopback/path.h"

#include <stdio.h>

/* As it was sent, wherever it comes back. */
typedef struct crt_profile_channel {
    bool inverted;
    double gain_db, offset;
    double highpass_hz;  /* 0 for DC coupling. */
    double bandwidth_hz; /* 0 for no limit. */
    double rolloff;      /* The order of the Butterworth curve that falls as the path does. */
} crt_profile_channel;

typedef struct crt_profile {
    bool swapped;
    double skew_s; /* Positive when Y is later than X. */
    crt_profile_channel channel[2];
} crt_profile;

/* Fails unless both channels were heard. */
bool crt_profile_from_path(const crt_path *path, crt_profile *profile, crt_error *err);

/* What a file leaves out is perfect. A fault is named with its line. */
bool crt_profile_parse(const char *text, size_t size, crt_profile *profile, crt_error *err);

void crt_profile_write(FILE *stream, const crt_profile *profile);
