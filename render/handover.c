#include "render/handover.h"

/* A term that no longer has a plane of its own has been merged into its layer's fastest. */
static int find_heir(const crt_plane_term *term, const crt_planes *planes) {
    int heir = -1;
    for (int plane = 0; plane < planes->count && term->time_constant_s > 0; plane++) {
        const crt_plane_term *other = &planes->terms[plane];
        if (other->layer == term->layer &&
            (other->is_fastest || other->time_constant_s == term->time_constant_s))
            heir = plane;
    }
    return heir;
}

/* Where the middle of a cell of `to` lies among the cells of `from`. */
static double old_cell(const crt_plan *from, const crt_plan *to, int axis, int cell) {
    double mm = (cell - CRT_HALO_MARGIN + 0.5) * to->halo.cell_px / to->optics.px_per_mm -
                to->optics.half_view_mm[axis];
    return (mm + from->optics.half_view_mm[axis]) * from->optics.px_per_mm / from->halo.cell_px +
           CRT_HALO_MARGIN - 0.5;
}

static float stored_between(const crt_halo *halo, double x, double y, int plane) {
    if (!(x >= 0 && y >= 0 && x < halo->width - 1 && y < halo->height - 1))
        return 0;
    ptrdiff_t right = (ptrdiff_t)halo->group_count * CRT_GROUP_PLANES, up = right * halo->width;
    const float *at = (const float *)halo->stored + (int)y * up + (int)x * right + plane;
    double across = x - floor(x), lower = at[0] + (at[right] - at[0]) * across,
           upper = at[up] + (at[up + right] - at[up]) * across;
    return (float)(lower + (upper - lower) * (y - floor(y)));
}

static void hand_over_halo(const crt_plan *from, crt_plan *to, const int *heir) {
    float area_ratio = to->halo.cell_mm2 / from->halo.cell_mm2;
    crt_group *cell = to->halo.stored;
    for (int row = 0; row < to->halo.height; row++)
        for (int column = 0; column < to->halo.width; column++, cell += to->halo.group_count) {
            double x = old_cell(from, to, CRT_X, column), y = old_cell(from, to, CRT_Y, row);
            for (int plane = 0; plane < from->planes.count; plane++)
                if (heir[plane] >= 0)
                    ((float *)cell)[heir[plane]] += area_ratio * stored_between(&from->halo, x, y, plane);
        }
}

crt_handover crt_hand_over(const crt_plan *from, crt_plan *to) {
    crt_handover handover;
    bool same_planes =
        from->settings.fps == to->settings.fps && from->settings.persistence_s == to->settings.persistence_s;
    for (int plane = 0; plane < CRT_MAX_PLANES; plane++)
        handover.heir[plane] = same_planes ? plane : find_heir(&from->planes.terms[plane], &to->planes);
    to->roles = &to->planes.roles[from->roles - from->planes.roles];
    for (int axis = CRT_X; axis <= CRT_Y; axis++)
        handover.stretch[axis] = (float)(to->optics.half_view_mm[axis] / from->optics.half_view_mm[axis]);
    if (from->halo.enabled && to->halo.enabled)
        hand_over_halo(from, to, handover.heir);
    crt_tiles_flood(&to->tiles, &from->tiles);
    return handover;
}
