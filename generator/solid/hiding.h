/* Exact hidden-line removal. The sightings are filed in a grid over the picture, and the facets are taken
 * from near to far, each cutting from the sightings behind it the span that it covers. A sighting leaves the
 * grid once it is gone, or lies before every facet still to come, so the deep layers of a model cost little.
 */
#pragma once

#include "generator/solid/projection.h"

#define CRT_NO_SPAN UINT32_MAX

typedef CRT_ARRAY(crt_sighting) crt_sightings;

/* A visible part, in shares of the sighting's length in the picture. */
typedef struct crt_line_span {
    float from, to;
    uint32_t next;
} crt_line_span;

typedef struct crt_box {
    float left, bottom, right, top;
} crt_box;

/* What the sweep reads of every sighting that it passes, kept small. */
typedef struct crt_suspect {
    crt_box box;
    float farthest;
    uint32_t first_span, last_tried;
} crt_suspect;

/* A facet, or a part of one that clipping left, as a convex shape in the picture. */
typedef struct crt_cover {
    crt_point corners[4];
    float nearest;
    uint32_t facet;
} crt_cover;

typedef struct crt_suspect_run {
    uint32_t first, count; /* In the entries. */
} crt_suspect_run;

/* All zero to begin with. It keeps its memory from one picture to the next. */
typedef struct crt_hiding {
    CRT_ARRAY(crt_suspect) suspects; /* One for each sighting. With the spans, they are the result. */
    CRT_ARRAY(crt_line_span) spans;

    CRT_ARRAY(crt_cover) covers;
    CRT_ARRAY(uint32_t) order, entries, found;
    CRT_ARRAY(crt_suspect_run) cells;
} crt_hiding;

/* `seen` holds the model's vertices, projected. False when memory runs out. */
bool crt_hide(crt_hiding *hiding, const crt_model *model, const crt_projected *seen, const crt_lens *lens,
              const crt_sightings *sightings);

void crt_hiding_release(crt_hiding *hiding);
