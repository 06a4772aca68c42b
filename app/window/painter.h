/* Draws a canvas with OpenGL. The picture is kept in a texture, and only cells that change are redrawn. */
#pragma once

#include "app/panel/canvas.h"

typedef struct crt_painter crt_painter;

/* Needs a current context, for as long as it lives. */
crt_painter *crt_painter_create(crt_error *err);
void crt_painter_destroy(crt_painter *painter);

/* Brings the texture up to date, and says whether it changed. */
bool crt_painter_update(crt_painter *painter, const crt_canvas *canvas, bool *changed, crt_error *err);

/* Lays the texture over a framebuffer; the window is 0. Cells that no shape touches cost nothing. */
void crt_painter_present(crt_painter *painter, unsigned framebuffer);

/* Reads that framebuffer back as RGBA8, top row first. */
void crt_painter_read(crt_size size, uint8_t *rgba);
