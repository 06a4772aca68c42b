/* The inside view: a cutaway of the tube, with its waveforms, step response, decay and figures. It knows no
 * OpenGL. What stands still goes to the panel's canvas and to a mesh, and what moves goes to ink. */
#pragma once

#include "app/inside/camera.h"
#include "app/inside/ink.h"
#include "app/inside/step.h"
#include "app/inside/waveforms.h"
#include "app/panel/ui.h"

#define CRT_INSIDE_BACKDROP 0x14110FFFU

typedef struct crt_inside_layout {
    float scale; /* Pixels to a unit. */
    crt_rect whole, tube, waves[2], step, decay, figures;
} crt_inside_layout;

/* Set the first four, and zero the rest. */
typedef struct crt_inside {
    crt_orbit orbit;
    const crt_settings *settings; /* Without slow motion. */
    bool interactive;             /* It says what the mouse and keys do. */
    const crt_waveforms *waves;   /* The owner keeps them up to date. */

    crt_inside_layout layout;
    crt_geometry tube;
    crt_camera camera;
    bool in_hand; /* It is being orbited, when speed counts for more than smooth edges. */
    crt_step_response step;
    double shown_speed_m_per_s, speed_shown_at_s;
} crt_inside;

/* As a crt_exhibit, lays a crt_inside out in `area`, answers the mouse, and draws what stands still. */
void crt_inside_draw(void *context, crt_ui *ui, crt_rect area);

/* Adds bands of the colours that move in it, from which a palette can be chosen. */
void crt_inside_draw_swatches(const crt_inside *inside, crt_canvas *canvas);

/* The size at which the phosphor is to be rendered, once the view has been drawn. */
crt_size crt_inside_picture_size(const crt_inside *inside);

/* Each adds to the ink. The beam's belongs within the camera's area. */
void crt_inside_ink_beam(const crt_inside *inside, crt_ink *ink);
void crt_inside_ink_waves(const crt_inside *inside, crt_ink *ink);
