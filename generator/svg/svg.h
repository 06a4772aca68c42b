/* An SVG document, or bare path data, with its CSS and SMIL animation. One thread at a time may use one. */
#pragma once

#include "generator/drawing.h"

enum { CRT_LARGEST_SVG_BYTES = 64 << 20 };

typedef struct crt_svg crt_svg;

/* `text` is followed by a NUL, and is not kept. `time_of_day_s` is the local time at scene time 0, in seconds
 * since midnight, for env(time-hour) and its kin. The message gives the line and column, but not the file. */
crt_svg *crt_svg_parse(const char *text, size_t size, double time_of_day_s, crt_error *err);
void crt_svg_destroy(crt_svg *svg); /* Accepts NULL. */

/* Adds what is visible at `time_s`, with the viewBox centred and its longer side spanning -1 to 1. What lies
 * beyond is left for the tracer to clip. */
bool crt_svg_draw(crt_svg *svg, double time_s, crt_drawing *drawing, crt_error *err);

/* False if every instant draws the same. */
bool crt_svg_is_animated(const crt_svg *svg);

/* One line that names, once each, what the document holds that cannot be drawn. "" if nothing. */
const char *crt_svg_omissions(const crt_svg *svg);
