/* Looks at the tube from an orbit, and keeps it framed from every side. */
#pragma once

#include "app/inside/geometry.h"
#include "app/inside/orbit.h"
#include "app/panel/rect.h"

typedef struct crt_camera {
    mat4 view;       /* From the tube's mm to the eye's. */
    mat4 projection; /* From there to `area_px`, as OpenGL's clip space. */
    mat4 both;
    crt_rect area_px;
    float px_per_mm; /* At the middle of the tube. */
} crt_camera;

/* At zoom 1 the tube fills `area_px` less `margin_px` across and down. */
crt_camera crt_camera_for(const crt_geometry *tube, crt_orbit orbit, crt_rect area_px, const vec2 margin_px);

/* Gives pixels from the window's top left, and a depth from 0 to 1. */
void crt_camera_see(const crt_camera *camera, const vec3 place, vec3 seen);
