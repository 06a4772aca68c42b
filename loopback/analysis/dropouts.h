/* Places dropouts to the sample, by holding the recording against what the model expects. Both searches look
 * at the steps between samples, which offsets and the tails of AC coupling hardly touch. */
#pragma once

#include "loopback/analysis/model.h"

/* Widens the timeline's runs until only inserted frames lie between them. */
bool crt_close_gaps(const crt_take *take, const crt_path_model *model, crt_error *err);

typedef CRT_ARRAY(crt_frame_span) crt_frame_spans;

/* Lists, in order, the stretches in which the channels that are `heard` fell silent, or one of them did. */
bool crt_find_silences(const crt_take *take, const crt_path_model *model, const crt_stereo *expected,
                       const bool heard[2], crt_frame_spans *silences, crt_error *err);
