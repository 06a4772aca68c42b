/* Every option of every scene, as one struct and one table. A scene takes the rows of some groups. */
#pragma once

#include "base/param.h"
#include "generator/tracer/tracer.h"
#include "generator/waves.h"

#define CRT_GROUP_OUTPUT "Generator output"
#define CRT_GROUP_TIMING "Scene timing"
#define CRT_GROUP_TRACER "Tracer"
#define CRT_GROUP_CLOCK "Time of day"
#define CRT_GROUP_CORNERS "Corners"
#define CRT_GROUP_SPIRAL "Spiral"
#define CRT_GROUP_SPIN "Spin"
#define CRT_GROUP_ORBIT "Solid"
#define CRT_GROUP_DEPTH "3D view"
#define CRT_GROUP_VOXELS "Voxels"
#define CRT_GROUP_MAP "DOOM map"
#define CRT_GROUP_TEXT "Text"
#define CRT_GROUP_ECG "ECG"
#define CRT_GROUP_LISSAJOUS "Lissajous figure"
#define CRT_GROUP_PHASE "Phase"
#define CRT_GROUP_FUNCTION "Function generator"

typedef enum crt_projection { CRT_PERSPECTIVE, CRT_ORTHOGRAPHIC } crt_projection;

/* How a solid is turned, and where the camera stands. Lengths are in radii of the solid. */
typedef struct crt_pose {
    double yaw_deg, pitch_deg, roll_deg;
    crt_projection projection;
    double field_deg, zoom;
    double dolly, pan[2]; /* From the place where the solid fits: towards it, to the right, and up. */
    double crease_deg;
} crt_pose;

typedef struct crt_scene_options {
    double level, rotation_deg;
    bool invert[3]; /* X, Y and Z. */

    crt_tracer_options tracer;
    double hold_s;
    bool frozen; /* At hold_s. Any hold_s but 0 freezes it too. */

    crt_text clock_time;
    double opened_at_s; /* The time of day that "now" stands for. The source sets it. */
    int corner_count;
    double spiral_turns, spin_hz;
    crt_text text;
    double text_size, scroll_speed;
    double beats_per_minute;
    int cycles[2];
    double detune_hz;
    crt_wave waves[2];

    crt_pose pose;
    bool shows_hidden;
    double fog, frame_hz;
    int voxels_merged; /* Along each side of a block that is drawn as one voxel. 0 to choose. */
    crt_text map;
    bool shows_things;
} crt_scene_options;

extern const crt_param crt_scene_table[];

crt_scene_options crt_scene_defaults(void);

/* `ignored_groups` ends with NULL, or is NULL. */
bool crt_scene_options_differ(const crt_scene_options *a, const crt_scene_options *b,
                              const char *const *ignored_groups);

/* `groups` ends with NULL. */
bool crt_scene_groups_hold(const char *const *groups, const crt_param *row);

static inline bool crt_scene_is_held(const crt_scene_options *options) {
    return options->frozen || options->hold_s > 0;
}

/* Reads clock_time as seconds since midnight, or NaN for "now". */
bool crt_scene_clock_time(const crt_scene_options *options, double *time_of_day_s, crt_error *err);
