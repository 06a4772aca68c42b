/* Where the inside view's camera stands. */
#pragma once

#include "base/param.h"

typedef struct crt_orbit {
    double yaw_deg; /* 0 is from the side, with the gun on the left; 90 faces the screen. */
    double pitch_deg, zoom;
} crt_orbit;

enum { CRT_ORBIT_YAW, CRT_ORBIT_PITCH, CRT_ORBIT_ZOOM };

extern const crt_param crt_orbit_table[]; /* In that order. */
