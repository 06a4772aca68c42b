/* Loops over pixels, round the formulas in shaders/shared/. */
#include "render/cpu/kernels.h"

#include "base/numeric.h"
#include "render/lanes.h"
#include "shaders/shared/faceplate.h"
#include "shaders/shared/spot.h"
#include "shaders/shared/tone.h"

#include <string.h>

static float *plane_row(const crt_screen *screen, int plane, int y) {
    return screen->planes + plane * screen->plane_stride + y * screen->stride;
}

CRT_FN uint32_t to_byte(float share) {
    return (uint32_t)(int)(share * 255 + 0.5F);
}

static void faceplate(const crt_band *band) {
    const crt_settings *settings = &band->plan->settings;
    int width = settings->size.width_px;
    float half_width = (float)width / 2, half_height = (float)settings->size.height_px / 2;
    float px_mm = (float)(1 / band->plan->optics.px_per_mm), graininess = (float)settings->grain,
          ruled = settings->graticule ? 1 : 0;
    for (int y = band->bottom_px; y < band->top_px; y++) {
        uint32_t *restrict row = band->screen->faceplate + (ptrdiff_t)y * width;
        for (int x = 0; x < width; x++) {
            float across = (float)x + 0.5F - half_width, up = (float)y + 0.5F - half_height;
            float grain = crt_grain(across * px_mm, up * px_mm, px_mm, graininess);
            float graticule = ruled * crt_graticule(across * px_mm, up * px_mm, px_mm);
            float room = crt_room_light(across / half_width, up / half_height);
            row[x] = to_byte(crt_plate_gain(grain, graticule)) | to_byte(graticule) << 8 |
                     to_byte(crt_plate_ambient(room, grain, graticule)) << 16 |
                     to_byte(crt_plate_dither((float)x, (float)y)) << 24;
        }
    }
}

/* Tile by tile, since a loop of fixed length down the rows keeps many loads from memory going at once. The
 * planes have whole tiles. */
static void fade(const crt_band *band) {
    ptrdiff_t stride = band->screen->stride;
    for (int plane = 0; plane < band->plan->planes.count; plane++)
        for (const crt_tile_run *span = band->runs; span->left < span->right; span++) {
            float keep = span->state == CRT_TILE_LIT ? band->plan->roles->keep[plane] : 0;
            if (span->state == CRT_TILE_DARK || keep == 1)
                continue;
            for (int left = span->left; left < span->right; left += CRT_TILE_PX) {
                float *row = plane_row(band->screen, plane, band->bottom_px) + left;
                for (int y = 0; y < CRT_TILE_PX; y++, row += stride)
                    for (int x = 0; x < CRT_TILE_PX; x += CRT_LANES)
                        CRT_LANES_AT(row + x) = crt_fade(CRT_LANES_AT(row + x), keep);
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

/* The planes that a mark gives any light to. */
typedef struct takers {
    float weights[CRT_MAX_PLANES];
    ptrdiff_t offsets[CRT_MAX_PLANES];
} takers;

CRT_FN void deposit_planes(const crt_band *band, const crt_group *mark, const takers *planes,
                           int plane_count) {
    const crt_plan *plan = band->plan;
    float middle_x = mark[0][0] - 0.5F, middle_y = mark[0][1] - 0.5F;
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

    for (int y = bottom; y < top; y++) {
        float up = (float)y - middle_y, along_x = middle_x + along.x_per_y * up,
              across_x = middle_x + across.x_per_y * up;
        float left = crt_max(crt_max(along_x - along.half_span_px, across_x - across.half_span_px), leftmost);
        float right =
            crt_min(crt_min(along_x + along.half_span_px, across_x + across.half_span_px), rightmost);
        float *row = plane_row(band->screen, 0, y);
        for (int x = (int)(left + 1); (float)x <= right; x += CRT_MARK_STEP_PX) {
            float light[CRT_MARK_STEP_PX], first = (float)x - middle_x;
#pragma GCC unroll 1 /* Unrolled, it would not be vectorised. */
            for (int i = 0; i < CRT_MARK_STEP_PX; i++)
                light[i] = crt_line_light((first + (float)i) * along.per_x + up * along.per_y,
                                          (first + (float)i) * across.per_x + up * across.per_y, half_length);
            for (int plane = 0; plane < plane_count; plane++)
#pragma GCC unroll 1
                for (int i = 0; i < CRT_MARK_STEP_PX; i++)
                    row[planes->offsets[plane] + x + i] += planes->weights[plane] * light[i];
        }
    }
}

static void deposit(const crt_band *band, const crt_group *mark) {
    ptrdiff_t stride = band->screen->plane_stride;
    if (band->plan->planes.count == 3) { /* As in most presets. */
        deposit_planes(band, mark, &(takers){{mark[1][0], mark[1][1], mark[1][2]}, {0, stride, 2 * stride}},
                       3);
        return;
    }
    takers planes;
    int count = 0;
    for (int plane = 0; plane < band->plan->planes.count; plane++) {
        planes.weights[count] = mark[1 + plane / CRT_GROUP_PLANES][plane % CRT_GROUP_PLANES];
        planes.offsets[count] = plane * stride;
        count += planes.weights[count] != 0;
    }
    if (count == 1) /* As in the distant past of a slow phosphor. */
        deposit_planes(band, mark, &planes, 1);
    else
        deposit_planes(band, mark, &planes, count);
}

/* What one layer of the phosphor is read from, on one row of pixels. */
typedef struct layer_row {
    int plane_count;
    const float *planes[CRT_MAX_PLANES]; /* Their first rows. */
    float *halo_below, *halo_above;      /* The two nearest rows of cells, widened to pixels. */
} layer_row;

static layer_row layer_row_for(const crt_band *band, int layer, const float *emission) {
    float *scratch = band->scratch + 2 * layer * band->screen->stride;
    layer_row row = {.halo_below = scratch, .halo_above = scratch + band->screen->stride};
    for (int plane = 0; plane < band->plan->planes.count; plane++)
        if (emission[plane] > 0)
            row.planes[row.plane_count++] = plane_row(band->screen, plane, 0);
    return row;
}

CRT_FN crt_real layer_sum(const layer_row *row, ptrdiff_t offset) {
    crt_real sum = {0};
    for (int i = 0; i < row->plane_count; i++)
        sum += CRT_LANES_AT(row->planes[i] + offset);
    return sum;
}

/* Pictures have no room to spare after a row, so its last lanes are cut off. */
CRT_FN void store(void *row, int x, int width, crt_whole values) {
    if (x + CRT_LANES <= width) {
        *(crt_whole *)((int32_t *)row + x) = values;
    } else {
        crt_whole last = values;
        memcpy((int32_t *)row + x, &last, (size_t)(width - x) * sizeof(int32_t));
    }
}

static void light(const crt_band *band, float *light_s) {
    const crt_plan *plan = band->plan;
    int width = plan->settings.size.width_px;
    layer_row layers[CRT_MAX_LAYERS];
    for (int layer = 0; layer < plan->planes.layer_count; layer++)
        layers[layer] = layer_row_for(band, layer, plan->roles->measured[layer]);
    for (int y = band->bottom_px; y < band->top_px; y++)
        for (int x = 0; x < width; x += CRT_LANES) {
            crt_real sum = {0};
            for (int layer = 0; layer < plan->planes.layer_count; layer++)
                sum += crt_saturate(layer_sum(&layers[layer], y * band->screen->stride + x),
                                    plan->look.saturation_mm2);
            store(light_s + (ptrdiff_t)y * width, x, width, (crt_whole)(sum * plan->seconds_per_density));
        }
}

/* Interpolates a row of the halo's cells to every pixel. Each store may run on into the next cell's pixels.
 */
static void widen_halo(const crt_plan *plan, int layer, int cell_row, float *row) {
    const float *cells = crt_grid_row(&plan->halo.scattered[layer], cell_row) + CRT_HALO_MARGIN;
    int cell_px = plan->halo.cell_px, centre = cell_px / 2;
    float step = 1 / (float)cell_px;
    crt_real ramp;
    for (int i = 0; i < CRT_LANES; i++)
        ramp[i] = ((float)i + (cell_px > 1 ? 0.5F : 0)) * step;
    for (int x = 0; x < centre; x += CRT_LANES)
        CRT_LANES_AT(row + x) = cells[-1] + (cells[0] - cells[-1]) * (ramp + (0.5F + (float)x * step));
    for (; centre < plan->settings.size.width_px; centre += cell_px, cells++)
        for (int x = 0; x < cell_px; x += CRT_LANES)
            CRT_LANES_AT(row + centre + x) = cells[0] + (cells[1] - cells[0]) * (ramp + (float)x * step);
}

/* One of the faceplate's bytes, left in its place, so that it is 255 << 8 * index times too large. */
CRT_FN crt_real plate_part(crt_whole plate, int index) {
    return __builtin_convertvector(plate & (255 << 8 * index), crt_real);
}

static crt_look look_for_plate_parts(crt_look look) {
    for (int i = 0; i < 3; i++) {
        for (int layer = 0; layer < CRT_MAX_LAYERS; layer++)
            look.colour[layer][i] /= 255;
        look.lamp[i] /= 255 << 8;
        look.ambient[i] /= 255 << 16;
    }
    return look;
}

/* One row of the picture. It is copied into the loop, where no store can be taken to change it. */
typedef struct picture_row {
    crt_look look;
    const uint32_t *plates;
    uint32_t *pixels;
    ptrdiff_t offset;       /* Within a plane. */
    int width, to_next_row; /* The last row has none, and gives 0. */
    float halo_rise;        /* From the row of cells below to the one above. */
    const layer_row *layers;
} picture_row;

typedef struct exposure {
    crt_real rgb[3], dither;
} exposure;

CRT_FN exposure expose(const picture_row *row, int x, int layer_count, bool lit) {
    const crt_look *look = &row->look;
    crt_whole plate = *(const crt_whole *)(row->plates + x);
    crt_real gain = plate_part(plate, 0), graticule = plate_part(plate, 1), room = plate_part(plate, 2);
    exposure sum = {.dither =
                        __builtin_convertvector((crt_whole)((crt_bits)plate >> 24), crt_real) * (1.0F / 255)};
    for (int i = 0; i < 3; i++)
        sum.rgb[i] = look->ambient[i] * room + look->lamp[i] * graticule;
    for (int layer = 0; layer < layer_count; layer++) {
        const layer_row *from = &row->layers[layer];
        crt_real below = CRT_LANES_AT(from->halo_below + x), above = CRT_LANES_AT(from->halo_above + x);
        crt_real seen = below + (above - below) * row->halo_rise;
        if (lit)
            seen += crt_direct_light(layer_sum(from, row->offset + x), look->saturation_mm2,
                                     graticule * (1.0F / (255 << 8)));
        seen *= gain;
        for (int i = 0; i < 3; i++)
            sum.rgb[i] += look->colour[layer][i] * seen;
    }
    if (layer_count == CRT_PRIMARIES) {
        crt_real strongest = crt_larger(crt_larger(sum.rgb[0], sum.rgb[1]), sum.rgb[2]);
        for (int i = 0; i < 3; i++)
            sum.rgb[i] = crt_keep_hue(sum.rgb[i], strongest);
    }
    return sum;
}

CRT_FN crt_whole develop(exposure light) {
    crt_whole pixel = (crt_whole){0} + (int32_t)0xFF000000;
    for (int i = 0; i < 3; i++)
        pixel |= __builtin_convertvector(crt_tone(light.rgb[i], light.dither), crt_whole) << 8 * i;
    return pixel;
}

/* A pixel's steps each wait for the one before, so the next pixels are begun while these are finished. */
CRT_FN void shade(picture_row row, crt_tile_run span, int layer_count, bool lit) {
    exposure next = expose(&row, span.left, layer_count, lit);
    for (int x = span.left; x < span.right; x += CRT_LANES) {
        crt_whole pixels = develop(next);
        __builtin_prefetch(row.plates + x + row.to_next_row);
        __builtin_prefetch(row.pixels + x - row.to_next_row);
        next = expose(&row, x + CRT_LANES, layer_count, lit);
        store(row.pixels, x, row.width, pixels);
    }
}

static void shade_row(const crt_band *band, const crt_look *look, const layer_row *layers, int y,
                      float halo_rise, crt_tile_run wanted) {
    const crt_screen *screen = band->screen;
    crt_size size = band->plan->settings.size;
    int layer_count = band->plan->planes.layer_count;
    picture_row row = {*look,
                       screen->faceplate + (ptrdiff_t)y * size.width_px,
                       screen->picture + (ptrdiff_t)(size.height_px - 1 - y) * size.width_px,
                       y * screen->stride,
                       size.width_px,
                       y + 1 < size.height_px ? size.width_px : 0,
                       halo_rise,
                       layers};
    for (const crt_tile_run *span = band->runs; span->left < span->right; span++) {
        crt_tile_run part = crt_run_within(*span, wanted);
        if (part.left >= part.right)
            continue;
        bool lit = span->state == CRT_TILE_LIT;
        if (layer_count == 1 && lit) /* Constant arguments give each case a loop of its own. */
            shade(row, part, 1, true);
        else if (layer_count == 1)
            shade(row, part, 1, false);
        else if (layer_count == CRT_PRIMARIES)
            shade(row, part, CRT_PRIMARIES, lit);
        else
            shade(row, part, CRT_MAX_PHOSPHOR_LAYERS, lit);
    }
}

static void picture(const crt_band *band, crt_tile_run wanted) {
    const crt_plan *plan = band->plan;
    int layer_count = plan->planes.layer_count;
    crt_look look = look_for_plate_parts(plan->look);
    layer_row layers[CRT_MAX_LAYERS];
    for (int layer = 0; layer < CRT_MAX_LAYERS; layer++)
        layers[layer] = layer_row_for(band, layer, plan->roles->emission[layer]);
    for (int y = band->bottom_px, widened = -2; y < band->top_px; y++) {
        float place = ((float)y + 0.5F) / (float)plan->halo.cell_px + (CRT_HALO_MARGIN - 0.5F);
        int below = (int)place;
        for (layer_row *row = layers; row < layers + layer_count && below != widened; row++) {
            float *spare = row->halo_below;
            row->halo_below = row->halo_above;
            row->halo_above = spare;
            if (below != widened + 1)
                widen_halo(plan, (int)(row - layers), below, row->halo_below);
            widen_halo(plan, (int)(row - layers), below + 1, row->halo_above);
        }
        widened = below;
        shade_row(band, &look, layers, y, place - (float)below, wanted);
    }
}

extern const crt_kernels CRT_KERNELS;
const crt_kernels CRT_KERNELS = {CRT_KERNELS_NAME, faceplate, fade, deposit, light, picture};
