#include "render/plan.h"

#include "base/numeric.h"

#include <limits.h>
#include <stdlib.h>

#define SHORTEST_HALF_LENGTH 0.02F /* In standard deviations. A spot at rest is drawn as this short line. */
#define FAINTEST_EXPOSURE 5e-6F    /* Behind a usual plate, a quarter of the first level above black. */

static bool same_geometry(const crt_settings *a, const crt_settings *b) {
    return crt_same_size(a->size, b->size) && a->view_width_div == b->view_width_div &&
           a->view_height_div == b->view_height_div;
}

static void forget_picture(crt_plan *plan) {
    for (int row = 0; row < CRT_MOST_TILE_ROWS; row++)
        plan->glowing[row] = (crt_tile_run){.right = plan->settings.size.width_px};
}

crt_plan_changes crt_plan_changes_for(const crt_plan *plan, const crt_settings *settings) {
    const crt_settings *old = &plan->settings;
    bool moved = !same_geometry(old, settings);
    return (crt_plan_changes){
        .planes = moved || old->fps != settings->fps || old->phosphor != settings->phosphor ||
                  old->persistence_s != settings->persistence_s || old->colour_beam != settings->colour_beam,
        .faceplate = moved || old->grain != settings->grain || old->graticule != settings->graticule};
}

bool crt_plan_configure(crt_plan *plan, const crt_settings *settings, crt_plan_changes *changes,
                        crt_error *err) {
    *changes = crt_plan_changes_for(plan, settings);
    plan->settings = *settings;
    forget_picture(plan);
    plan->optics = crt_tube_optics(settings);
    plan->look = crt_look_for(settings);
    for (int axis = CRT_X; axis <= CRT_Y; axis++)
        plan->sigma_px[axis] = (float)(plan->optics.sigma_mm[axis] * plan->optics.px_per_mm);
    plan->seconds_per_density =
        (float)(1 / (settings->fps * plan->optics.px_per_mm * plan->optics.px_per_mm));
    if (changes->planes) {
        crt_planes_lay_out(&plan->planes, settings);
        plan->roles = &plan->planes.roles[0];
        if (!crt_tiles_reset(&plan->tiles, settings->size, err))
            return false;
    }
    return crt_halo_configure(&plan->halo, settings, &plan->planes, changes->planes, err);
}

void crt_plan_release(crt_plan *plan) {
    crt_halo_release(&plan->halo);
    crt_tiles_release(&plan->tiles);
    free(plan->marks.items);
}

void crt_plan_clear(crt_plan *plan) {
    crt_halo_clear(&plan->halo);
    crt_tiles_clear(&plan->tiles);
}

/* Cuts off what lies so far outside the picture that none of its light gets in. Returns the share left. */
static float clip_to_view(const crt_plan *plan, float from_mm[2], float to_mm[2]) {
    float enter = 0, leave = 1;
    for (int axis = CRT_X; axis <= CRT_Y; axis++) {
        float edge_mm =
            (float)(plan->optics.half_view_mm[axis] + 2 * CRT_SPOT_REACH * plan->optics.sigma_mm[axis]);
        if (fabsf(from_mm[axis]) <= edge_mm && fabsf(to_mm[axis]) <= edge_mm)
            continue;
        float run_mm = to_mm[axis] - from_mm[axis];
        if (run_mm == 0)
            return 0;
        float first = (-edge_mm - from_mm[axis]) / run_mm, second = (edge_mm - from_mm[axis]) / run_mm;
        enter = crt_max(enter, crt_min(first, second));
        leave = crt_min(leave, crt_max(first, second));
    }
    for (int axis = CRT_X; axis <= CRT_Y && leave - enter < 1; axis++) {
        float run_mm = to_mm[axis] - from_mm[axis];
        to_mm[axis] = from_mm[axis] + run_mm * leave;
        from_mm[axis] += run_mm * enter;
    }
    return leave - enter;
}

static void add_mark(crt_plan *plan, crt_segment segment) {
    float beam_share =
        clip_to_view(plan, segment.from_mm, segment.to_mm) * segment.dwell_s * (float)plan->settings.fps;
    if (!(beam_share > 0))
        return;
    float from_px[2], to_px[2], half[2], reach_px[2];
    for (int axis = CRT_X; axis <= CRT_Y; axis++) {
        float px_per_mm = (float)plan->optics.px_per_mm, edge_mm = (float)plan->optics.half_view_mm[axis];
        from_px[axis] = (segment.from_mm[axis] + edge_mm) * px_per_mm;
        to_px[axis] = (segment.to_mm[axis] + edge_mm) * px_per_mm;
        half[axis] = (to_px[axis] - from_px[axis]) / (2 * plan->sigma_px[axis]);
        reach_px[axis] = 1.42F * CRT_SPOT_REACH * plan->sigma_px[axis]; /* The corner of a slanted mark. */
    }
    float half_length = sqrtf(half[CRT_X] * half[CRT_X] + half[CRT_Y] * half[CRT_Y]);
    if (half_length < SHORTEST_HALF_LENGTH) {
        half[CRT_X] = half_length = SHORTEST_HALF_LENGTH;
        half[CRT_Y] = 0;
    }
    float spot_mm2 = (float)(plan->optics.sigma_mm[CRT_X] * plan->optics.sigma_mm[CRT_Y]);
    float per_mm2 = 1 / (4 * (float)sqrt(CRT_TAU) * half_length * spot_mm2);

    crt_group *mark = plan->marks.items + plan->marks.count, dose[CRT_MAX_GROUPS];
    mark[0] = (crt_group){(from_px[0] + to_px[0]) / 2, (from_px[1] + to_px[1]) / 2, half[0], half[1]};
    crt_planes_dose(&plan->planes, plan->roles, segment.phase, dose);
    for (int group = 0; group < plan->planes.group_count; group++) {
        dose[group] *= beam_share;
        mark[1 + group] = dose[group] * per_mm2;
    }
    if (plan->settings.colour_beam) {
        crt_planes_tint(&plan->planes, segment.tint, dose);
        crt_planes_tint(&plan->planes, segment.tint, mark + 1);
    }
    plan->marks.count += 1 + (size_t)plan->planes.group_count;
    plan->mark_count++;
    crt_tiles_touch(&plan->tiles, from_px, to_px, reach_px,
                    beam_share * per_mm2 * 2 * crt_min(half_length, 1));
    if (plan->halo.enabled)
        crt_halo_deposit(&plan->halo, from_px, to_px, dose);
}

static float faintest_light(const crt_look *look) {
    const float *colour = look->colour[0];
    return FAINTEST_EXPOSURE / crt_max(crt_max(colour[0], colour[1]), colour[2]);
}

bool crt_plan_frame(crt_plan *plan, const crt_segments *segments, crt_error *err) {
    plan->marks.count = plan->mark_count = 0;
    if (!crt_array_reserve(&plan->marks, segments->count * (1 + (size_t)plan->planes.group_count)))
        return crt_fail(err, "out of memory for a frame of %zu segments", segments->count);
    plan->roles = &plan->planes.roles[plan->roles == &plan->planes.roles[0]];
    crt_tiles_fade(&plan->tiles, plan->planes.slowest_keep);
    if (plan->halo.enabled)
        crt_halo_fade(&plan->halo, plan->roles);
    for (size_t i = 0; i < segments->count; i++)
        add_mark(plan, segments->items[i]);
    crt_tiles_settle(&plan->tiles, faintest_light(&plan->look));
    return true;
}

static bool cells_glow(const crt_plan *plan, int row, int left_px) {
    const crt_halo *halo = &plan->halo;
    int reach = (CRT_TILE_PX + halo->cell_px - 1) / halo->cell_px;
    int left = left_px / halo->cell_px + CRT_HALO_MARGIN,
        bottom = row * CRT_TILE_PX / halo->cell_px + CRT_HALO_MARGIN;
    for (int layer = 0; layer < plan->planes.layer_count && halo->enabled; layer++)
        for (int y = bottom - 1; y <= CRT_MIN(bottom + reach, halo->height - 1); y++)
            for (int x = left - 1; x <= CRT_MIN(left + reach, halo->width - 1); x++)
                if (crt_grid_row(&halo->scattered[layer], y)[x] > 0)
                    return true;
    return false;
}

static bool tile_glows(const crt_plan *plan, int row, int column) {
    return plan->tiles.at[row * plan->tiles.columns + column].state == CRT_TILE_LIT ||
           cells_glow(plan, row, column * CRT_TILE_PX);
}

static crt_tile_run glowing_span(const crt_plan *plan, int row) {
    int first = 0, end = plan->tiles.columns;
    while (first < end && !tile_glows(plan, row, first))
        first++;
    while (first < end && !tile_glows(plan, row, end - 1))
        end--;
    return first < end ? (crt_tile_run){first * CRT_TILE_PX, end * CRT_TILE_PX, CRT_TILE_LIT}
                       : (crt_tile_run){INT_MAX, 0, CRT_TILE_DARK};
}

void crt_plan_picture(crt_plan *plan, bool kept) {
    crt_halo_scatter(&plan->halo, plan->roles, plan->planes.layer_count, faintest_light(&plan->look));
    if (!kept)
        forget_picture(plan);
    for (int row = 0; row < plan->tiles.rows; row++) {
        crt_tile_run before = plan->glowing[row], now = kept ? glowing_span(plan, row) : before;
        plan->changed[row] =
            (crt_tile_run){CRT_MIN(before.left, now.left), CRT_MAX(before.right, now.right), CRT_TILE_LIT};
        plan->glowing[row] = now;
    }
}
