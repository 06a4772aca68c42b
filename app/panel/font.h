/* The panel's typefaces. Each glyph is rasterised into an atlas at the very size that it is shown. */
#pragma once

#include "base/error.h"

#include <stdint.h>

enum { CRT_ATLAS_PX = 2048 };

typedef enum crt_typeface { CRT_TYPE_TEXT, CRT_TYPE_LEGEND, CRT_TYPEFACE_COUNT } crt_typeface;

typedef struct crt_font crt_font;

typedef struct crt_glyph {
    int16_t atlas_x, atlas_y, width, height;
    int16_t left, top; /* From the pen, on the baseline. */
} crt_glyph;

typedef struct crt_atlas {
    const uint8_t *coverage; /* CRT_ATLAS_PX square. */
    int used_rows;
    unsigned revision; /* Changes whenever the coverage does. */
} crt_atlas;

/* free() releases it. */
crt_font *crt_font_create(crt_error *err);

/* Call between frames. It empties an atlas that is filling up, as happens while a window is resized. */
void crt_font_make_room(crt_font *font);

bool crt_font_has(const crt_font *font, crt_typeface face, int character);

/* From this character to the next, which may be 0, in ems. */
float crt_font_advance(crt_font *font, crt_typeface face, int character, int next);

/* `shift_px`, from 0 to 1, is how far the pen stands within its pixel. Empty if the atlas is full. */
crt_glyph crt_font_glyph(crt_font *font, crt_typeface face, int character, float em_px, float shift_px);

crt_atlas crt_font_atlas(const crt_font *font);
