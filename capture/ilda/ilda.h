/* Laser shows in ILDA files, as sources with one sample for each point. */
#pragma once

#include "base/source.h"

#define CRT_ILDA_CHANNELS "x,y,red,green,blue"
#define CRT_ILDA_RATE_HZ 30000.0 /* A file states no rate, and most are made for this one. */

enum { CRT_ILDA_CHANNEL_COUNT = 5, CRT_LARGEST_ILDA_BYTES = 1 << 30 };

/* By its extension. */
bool crt_names_ilda(const char *path);

bool crt_begins_like_ilda(const void *bytes, size_t size);

/* An animation is a file, with each frame once. A single frame is drawn for ever, like a scene. Blanked
 * points are black. `rate_hz` may be 0. Neither the message nor the source's notice names the file. */
crt_source *crt_ilda_parse(const char *bytes, size_t size, double rate_hz, crt_error *err);

bool crt_source_is_ilda(const crt_source *source);
