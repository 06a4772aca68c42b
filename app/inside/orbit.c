#include "app/inside/orbit.h"

/* clang-format off */
const crt_param crt_orbit_table[] = {
    {.key = "camera-yaw", .offset = offsetof(crt_orbit, yaw_deg), .initial = "36", .unit = "deg", .min = -180, .max = 180,
     .help = "Turns the inside view: 0 is from the side, and 90 faces the screen"},
    {.key = "camera-pitch", .offset = offsetof(crt_orbit, pitch_deg), .initial = "14", .unit = "deg", .min = -89, .max = 89,
     .help = "How far above the tube the inside view is taken"},
    {.key = "camera-zoom", .offset = offsetof(crt_orbit, zoom), .initial = "1", .min = 1, .max = 6,
     .help = "Brings the inside view closer to the plates"},
    {0}};
/* clang-format on */
