/* A waveform in a storage scope's memory. */
#pragma once

#include "sim/measure.h"

struct crt_record {
    crt_signal signal; /* At the rate at which it was captured. */
    float *frames;
    size_t count;
    crt_measures measures; /* DC-coupled. */
    int64_t bad_frames;
};

/* Fills in what follows from the frames. */
void crt_record_survey(crt_record *record);

/* The sample that is wired to a role: 0 if none is, and NaN in a gap. */
float crt_record_volts(const crt_record *record, crt_role role, size_t frame);

/* What the readouts say with these settings' coupling. */
crt_measures crt_record_measure(const crt_record *record, const crt_settings *settings);

/* The AUTO SET button. It shows the whole record, unless that is too many steady periods to make out. */
void crt_record_autoset(const crt_record *record, crt_settings *settings);
