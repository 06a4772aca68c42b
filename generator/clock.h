/* A clock face in local time. Frame 0 shows the moment at which it was opened. */
#pragma once

#include "base/source.h"

crt_source *crt_clock_scene_open(double rate_hz, crt_error *err);
