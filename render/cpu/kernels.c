/* Plain loops round the formulas in shaders/shared/, written so that the compiler vectorises them. */
#include "render/cpu/kernels.h"

#include "base/numeric.h"
#include "shaders/shared/prelude.h"

#include "shaders/shared/faceplate.h"
#include "shaders/shared/spot.h"
#include "shaders/shared/tone.h"

#include <string.h>

#define PER_LEVEL (1.0F / 255)

/* Pixels from `left` up to `right`, whose tiles are all in one state. */
typedef struct run {
    int left, right;
    crt_tile_state state;
} run;

static run run_from(const crt_band *band, int left) {
    const crt_plan *plan = band->plan;
    if (left >= plan->settings.size.width_px)
        return (run){left, left, CRT_TILE_DARK};
    int first = left / CRT_TILE_PX, end = first + 1;
    while (end < plan->tiles.columns && band->tiles[end].state == band->tiles[first].state)
        end++;
    return (run){left, CRT_MIN(end * CRT_TILE_PX, plan->settings.size.width_px), band->tiles[first].state};
}

#define FOR_RUNS(span, band)                                                                                 \
    for (run span = run_from(band, 0); (span).left < (span).right; (span) = run_from(band, (span).right))

static float *plane_row(const crt_screen *screen, int plane, int y) {
    return screen->planes + plane * screen->plane_stride + y * screen->stride;
}

CRT_FN uint32_t to_byte(float share) {
    return (uint32_t)(int)(share * 255 + 0.5F);
}

CRT_FN float from_byte(uint32_t bytes, int index) {
    return (float)(int)(bytes >> 8 * index & 255) * PER_LEVEL;
}

static void faceplate(const crt_band *band) {
    const crt_settings *settings = &band->plan->settings;
    int width = settings->size.width_px;
    float half_width = (float)width / 2, half_height = (float)settings->size.height_px / 2;
    float px_mm = (float)(1 / band->plan->optics.px_per_mm), grain = (float)settings->grain,
          ruled = settings->graticule ? 1 : 0;
    for (int y = band->bottom_px; y < band->top_px; y++) {
        uint32_t *restrict row = band->screen->faceplate + (ptrdiff_t)y * width;
        for (int x = 0; x < width; x++) {
            float across = (float)x + 0.5F - half_width, up = (float)y + 0.5F - half_height;
            row[x] = to_byte(crt_grain(across * px_mm, up * px_mm, px_mm, grain)) |
                     to_byte(ruled * crt_graticule(across * px_mm, up * px_mm, px_mm)) << 8 |
                     to_byte(crt_room_light(across / half_width, up / half_height)) << 16 |
                     to_byte(crt_speckle((float)y, (float)x)) << 24;
        }
    }
}

static void fade(const crt_band *band) {
    FOR_RUNS(span, band) {
        for (int plane = 0; plane < band->plan->planes.count && span.state != CRT_TILE_DARK; plane++) {
            float keep = span.state == CRT_TILE_LIT ? band->plan->roles->keep[plane] : 0;
            for (int y = band->bottom_px; y < band->top_px; y++) {
                float *row = plane_row(band->screen, plane, y);
                for (int x = span.left; x < span.right; x++)
                    row[x] = crt_fade(row[x], keep);
            }
        }
    }
}

/* One of a mark's coordinates, which is linear in a pixel's offset from the mark's middle. */
typedef struct slope {
    float per_x, per_y;
    float x_per_y, half_span_px; /* On each row, it is within reach for this far round x_per_y * y. */
} slope;

static slope slope_of(float per_x, float per_y, float reach) {
    float per_px = 1 / copysignf(crt_max(fabsf(per_x), 1e-6F), per_x);
    return (slope){per_x, per_y, -per_y * per_px, reach * fabsf(per_px)};
}

CRT_FN void deposit_planes(const crt_band *band, const crt_group *mark, int plane_count) {
    const crt_plan *plan = band->plan;
    float middle_x = mark[0][0] - 0.5F, middle_y = mark[0][1] - 0.5F, weights[CRT_MAX_PLANES];
    memcpy(weights, mark + 1, (size_t)plane_count * sizeof *weights);
    float half_length = sqrtf(mark[0][2] * mark[0][2] + mark[0][3] * mark[0][3]);
    float cosine = mark[0][2] / half_length, sine = mark[0][3] / half_length;
    float x_scale = 1 / plan->sigma_px[CRT_X], y_scale = 1 / plan->sigma_px[CRT_Y];
    slope along = slope_of(cosine * x_scale, sine * y_scale, half_length + CRT_SPOT_REACH);
    slope across = slope_of(-sine * x_scale, cosine * y_scale, CRT_SPOT_REACH);
    float x_reach = crt_mark_reach_px(plan, mark, CRT_X), y_reach = crt_mark_reach_px(plan, mark, CRT_Y);
    float leftmost = crt_max(middle_x - x_reach, -1),
          rightmost = crt_min(middle_x + x_reach, (float)(plan->settings.size.width_px - 1));
    int bottom = CRT_MAX((int)(middle_y - y_reach + 1), band->bottom_px),
        top = CRT_MIN((int)(middle_y + y_reach + 1), band->top_px);
    ptrdiff_t plane_stride = band->screen->plane_stride;

    for (int y = bottom; y < top; y++) {
        float up = (float)y - middle_y, along_x = middle_x + along.x_per_y * up,
              across_x = middle_x + across.x_per_y * up;
        float left = crt_max(crt_max(along_x - along.half_span_px, across_x - across.half_span_px), leftmost);
        float right =
            crt_min(crt_min(along_x + along.half_span_px, across_x + across.half_span_px), rightmost);
        float *row = plane_row(band->screen, 0, y);
        for (int x = (int)(left + 1); (float)x <= right; x += CRT_LANES) {
            float light[CRT_LANES], first = (float)x - middle_x;
#pragma GCC unroll 1 /* Unrolled, it would not be vectorised. */
            for (int i = 0; i < CRT_LANES; i++)
                light[i] = crt_line_light((first + (float)i) * along.per_x + up * along.per_y,
                                          (first + (float)i) * across.per_x + up * across.per_y, half_length);
            for (int plane = 0; plane < plane_count; plane++)
#pragma GCC unroll 1
                for (int i = 0; i < CRT_LANES; i++)
                    row[plane * plane_stride + x + i] += weights[plane] * light[i];
        }
    }
}

static void deposit(const crt_band *band, const crt_group *mark) {
    if (band->plan->planes.count == 3) /* As in most presets. */
        deposit_planes(band, mark, 3);
    else
        deposit_planes(band, mark, band->plan->planes.count);
}

/* Leaves the layer's light in `sum`, before saturation. */
static void sum_planes(const crt_band *band, int layer, int y, run span, float *restrict sum) {
    memset(sum + span.left, 0, (size_t)(span.right - span.left) * sizeof *sum);
    for (int plane = 0; plane < band->plan->planes.count; plane++) {
        const float *row = plane_row(band->screen, plane, y);
        if (band->plan->roles->emission[layer][plane] > 0)
            for (int x = span.left; x < span.right; x++)
                sum[x] += row[x];
    }
}

static void light(const crt_band *band, float *light_s) {
    const crt_plan *plan = band->plan;
    int width = plan->settings.size.width_px;
    for (int y = band->bottom_px; y < band->top_px; y++) {
        float *row = light_s + (ptrdiff_t)y * width;
        memset(row, 0, (size_t)width * sizeof *row);
        for (int layer = 0; layer < plan->planes.layer_count; layer++) {
            sum_planes(band, layer, y, (run){0, width, CRT_TILE_LIT}, band->scratch);
            for (int x = 0; x < width; x++)
                row[x] +=
                    crt_saturate(band->scratch[x], plan->look.saturation_mm2) * plan->seconds_per_density;
        }
    }
}

/* One row of the halo's cells, interpolated to every pixel. */
CRT_FN void widen_cells(const float *cells, int cell_px, int width, float *restrict row) {
    float step = 1 / (float)cell_px;
    int before = cell_px / 2; /* The picture starts halfway between two cells' centres. */
    float first = cell_px > 1 ? step / 2 : 1;
    cells += CRT_HALO_MARGIN - 1;
    for (int x = 0; x < before; x++)
        row[x] = cells[0] + (cells[1] - cells[0]) * (0.5F + first + step * (float)x);
    cells += cell_px > 1;
    for (int x = before; x < width; x += cell_px, cells++)
#pragma GCC unroll 1
        for (int i = 0; i < cell_px; i++)
            row[x + i] = cells[0] + (cells[1] - cells[0]) * (first + step * (float)i);
}

static void widen_halo(const crt_plan *plan, int layer, int cell_row, float *row) {
    const float *cells = crt_grid_row(&plan->halo.scattered[layer], cell_row);
    if (plan->halo.cell_px == CRT_LANES)
        widen_cells(cells, CRT_LANES, plan->settings.size.width_px, row);
    else
        widen_cells(cells, plan->halo.cell_px, plan->settings.size.width_px, row);
}

typedef struct layer_rows {
    float *light, *halo_below, *halo_above;
} layer_rows;

typedef struct picture_row {
    crt_look look;
    layer_rows layers[CRT_MAX_LAYERS];
    float halo_rise; /* From the row of cells below to the one above. */
    const uint32_t *faceplate;
} picture_row;

CRT_FN void shade(const picture_row *row, run span, int layer_count, bool lit, uint32_t *restrict pixels) {
    const picture_row from = *row;
    for (int x = span.left; x < span.right; x++) {
        uint32_t plate = from.faceplate[x], pixel = 0xFF000000;
        float grain = from_byte(plate, 0), graticule = from_byte(plate, 1), seen[CRT_MAX_LAYERS];
        for (int layer = 0; layer < layer_count; layer++) {
            const layer_rows *rows = &from.layers[layer];
            float halo = rows->halo_below[x] + (rows->halo_above[x] - rows->halo_below[x]) * from.halo_rise;
            seen[layer] = crt_through_glass(lit ? crt_saturate(rows->light[x], from.look.saturation_mm2) : 0,
                                            halo, grain, graticule);
        }
        float powder = crt_powder_light(from_byte(plate, 2), grain, graticule);
        for (int i = 0; i < 3; i++) {
            float exposure = from.look.ambient[i] * powder + from.look.lamp[i] * graticule;
            for (int layer = 0; layer < layer_count; layer++)
                exposure += from.look.colour[layer][i] * seen[layer];
            pixel |= to_byte(crt_tone(exposure, from_byte(plate, 3))) << 8 * i;
        }
        pixels[x] = pixel;
    }
}

static void shade_row(const crt_band *band, const picture_row *row, int y) {
    const crt_plan *plan = band->plan;
    crt_size size = plan->settings.size;
    uint32_t *pixels = band->screen->picture + (ptrdiff_t)(size.height_px - 1 - y) * size.width_px;
    FOR_RUNS(span, band) {
        bool lit = span.state == CRT_TILE_LIT, single = plan->planes.layer_count == 1;
        for (int layer = 0; layer < plan->planes.layer_count && lit; layer++)
            sum_planes(band, layer, y, span, row->layers[layer].light);
        /* Constant arguments give each case a loop of its own. */
        if (single && lit)
            shade(row, span, 1, true, pixels);
        else if (single)
            shade(row, span, 1, false, pixels);
        else if (lit)
            shade(row, span, CRT_MAX_LAYERS, true, pixels);
        else
            shade(row, span, CRT_MAX_LAYERS, false, pixels);
    }
}

static void picture(const crt_band *band) {
    const crt_plan *plan = band->plan;
    picture_row row = {.look = plan->look};
    float *spare = band->scratch;
    for (int layer = 0; layer < CRT_MAX_LAYERS; layer++, spare += 3 * band->screen->stride)
        row.layers[layer] =
            (layer_rows){spare, spare + band->screen->stride, spare + 2 * band->screen->stride};
    for (int y = band->bottom_px, widened = -2; y < band->top_px; y++) {
        float place = ((float)y + 0.5F) / (float)plan->halo.cell_px + (CRT_HALO_MARGIN - 0.5F);
        int below = (int)place;
        for (int layer = 0; layer < plan->planes.layer_count && below != widened; layer++) {
            layer_rows *rows = &row.layers[layer];
            *rows = (layer_rows){rows->light, rows->halo_above, rows->halo_below};
            if (below != widened + 1)
                widen_halo(plan, layer, below, rows->halo_below);
            widen_halo(plan, layer, below + 1, rows->halo_above);
        }
        widened = below;
        row.halo_rise = place - (float)below;
        row.faceplate = band->screen->faceplate + (ptrdiff_t)y * plan->settings.size.width_px;
        shade_row(band, &row, y);
    }
}

extern const crt_kernels CRT_KERNELS;
const crt_kernels CRT_KERNELS = {CRT_KERNELS_NAME, faceplate, fade, deposit, light, picture};
