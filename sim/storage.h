/* Storage mode. The part of a record that the knobs select passes through the channels once, in its own time,
 * into a display memory. The beam redraws that memory every frame, so its cost and brightness do not depend
 * on the record's rate or length. */
#pragma once

#include "sim/record.h"
#include "sim/stroke.h"

typedef struct crt_storage {
    CRT_ARRAY(crt_stroke) strokes; /* X and Y, end to end in a time of their own that starts at 0. */
    double lap_s;                  /* One redraw, in the beam's time. */
    bool triggered;
} crt_storage;

/* False if memory ran out, which leaves a part of the picture. */
bool crt_storage_fill(crt_storage *storage, const crt_record *record, const crt_settings *settings,
                      crt_mode mode);

/* Gives the strokes that fall between these times of the beam's. */
void crt_storage_run(const crt_storage *storage, double from_s, double to_s, crt_stroke_sink sink);
