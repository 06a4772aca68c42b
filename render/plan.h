/* All that a renderer needs for a frame, short of visiting its pixels. */
#pragma once

#include "render/halo.h"
#include "render/look.h"
#include "render/tiles.h"
#include "shaders/shared/prelude.h"
#include "shaders/shared/spot.h"
#include "sim/segment.h"

enum { CRT_MOST_TILE_ROWS = CRT_LARGEST_SIDE_PX / CRT_TILE_PX };

typedef struct crt_plan {
    crt_settings settings;
    crt_optics optics;
    crt_look look;
    crt_planes planes;
    crt_halo halo;
    crt_tiles tiles;
    float sigma_px[2];
    float seconds_per_density; /* Turns a pixel's light into seconds of beam. */

    const crt_plane_roles *roles; /* Of the current frame. */
    /* Its segments, as marks of 1 + group_count groups each. The first group is the middle in pixels and the
     * vector from there to an end in standard deviations of the spot. The others weigh crt_line_light for
     * each plane. */
    CRT_ARRAY(crt_group) marks;
    size_t mark_count;

    /* For each row of tiles: the pixels from the first with any light or halo to the last, and those that
     * must be drawn because they glow now or did in the last picture. The rest is bare glass. */
    crt_tile_run glowing[CRT_MOST_TILE_ROWS], changed[CRT_MOST_TILE_ROWS];
} crt_plan;

/* What a renderer must make anew after a change of settings. */
typedef struct crt_plan_changes {
    bool planes, faceplate;
} crt_plan_changes;

crt_plan_changes crt_plan_changes_for(const crt_plan *plan, const crt_settings *settings);

/* A plan starts as all zeros. */
bool crt_plan_configure(crt_plan *plan, const crt_settings *settings, crt_plan_changes *changes,
                        crt_error *err);
void crt_plan_release(crt_plan *plan);

void crt_plan_clear(crt_plan *plan);
bool crt_plan_frame(crt_plan *plan, const crt_segments *segments, crt_error *err);

/* Works out the halo and `changed`, which only a picture needs. `kept` says that the last picture is still
 * where this one will be drawn. */
void crt_plan_picture(crt_plan *plan, bool kept);

/* How far from its middle a mark gives any light that counts. The corners of its rectangle lie further. */
static inline float crt_mark_reach_px(const crt_plan *plan, const crt_group *mark, int axis) {
    return (fabsf(mark[0][2 + axis]) + CRT_SPOT_REACH) * plan->sigma_px[axis];
}
