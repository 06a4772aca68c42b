/* A scene as an endless source. Its samples do not depend on the sizes of reads, and a seek gives those that
 * reading from 0 would. Its notice warns of flicker, lost detail, and what a file holds that is not drawn. */
#pragma once

#include "base/source.h"
#include "generator/content.h"
#include "generator/outlet.h"

typedef struct crt_scene_desc {
    const char *name; /* "gen:NAME", or a scene file's path. */
    double rate_hz;   /* 0 means 192 kHz. */
    crt_scene_layout layout;
    const crt_scene_options *options;
} crt_scene_desc;

crt_source *crt_scene_open(const crt_scene_desc *desc, crt_error *err);

/* For the reader: how many more frames the redraw under way has. 0 for waves, and -1 on failure. */
int64_t crt_scene_redraw_frames_left(crt_source *source, crt_error *err);

/* Any thread may call the rest, on a source of kind CRT_SOURCE_SCENE that is open. None waits for a read. */

/* The reads that follow move to these options without a click. Options that cannot work are refused. */
bool crt_scene_configure(crt_source *source, const crt_scene_options *options, crt_error *err);

/* From now on a scene file is read again whenever it is saved. A broken save keeps the last good picture, and
 * its fault is the source's notice. */
void crt_scene_watch(crt_source *source);

/* Drives the walker of a scene that takes CRT_GROUP_MAP. The keys stay held until the next call. */
void crt_scene_steer(crt_source *source, const crt_steering *steering);

/* All zero for waves, which are not traced. */
crt_tracer_report crt_scene_get_report(crt_source *source);
