/* The colours and levels that the picture is made with, as exposure of the camera in linear sRGB. */
#pragma once

#include "render/planes.h"

typedef struct crt_look {
    float colour[CRT_MAX_LAYERS][3]; /* For each unit of a layer's light. */
    float ambient[3], lamp[3];
    float saturation_mm2;
} crt_look;

crt_look crt_look_for(const crt_settings *settings);
