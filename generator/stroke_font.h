/* Text in a Hershey stroke font. */
#pragma once

#include "generator/drawing.h"

/* Adds one line of UTF-8 text, in ems, with its baseline starting at `origin` and +Y up. Returns its width.
 */
float crt_stroke_text(crt_drawing *drawing, const char *text, crt_point origin);

float crt_stroke_text_width(const char *text);
