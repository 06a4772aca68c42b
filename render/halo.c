#include "render/halo.h"

#include "base/memory.h"
#include "base/numeric.h"
#include "render/lanes.h"
#include "shaders/shared/tone.h"

#include <stdlib.h>
#include <string.h>

#define WIDEST_CELL_MM 0.9
#define GLOW_SIGMA_MM 0.95
#define VEIL_MM 2.6    /* The wider glow falls by e over this distance. */
#define VEIL_SHARE 0.6 /* Of the glow. */
#define GLASS_INDEX 1.52
#define RING_REACH 2.4 /* Times its inner radius. */

/* Light that meets the front of the glass beyond the critical angle all comes back to the phosphor. */
static double ring_inner_mm(const crt_settings *settings) {
    return 2 * settings->glass_mm / sqrt(GLASS_INDEX * GLASS_INDEX - 1);
}

/* A matt emitter lights the plane 2t away as 1 / (r² + 4t²)². The ends are eased for the coarse cells. */
static double ring_profile(double radius_mm, double cell_mm, const crt_settings *settings) {
    double inner_mm = ring_inner_mm(settings), depth_mm = 2 * settings->glass_mm;
    double onset = CRT_CLAMP((radius_mm - inner_mm) / cell_mm + 0.5, 0.0, 1.0);
    return onset / pow(radius_mm * radius_mm + depth_mm * depth_mm, 2);
}

static void weigh_ring(crt_halo *halo, const crt_settings *settings, double cell_mm) {
    double reach_mm =
        fmin(fmax(RING_REACH * ring_inner_mm(settings), 6 * VEIL_MM), CRT_MAX_RING_RADIUS * cell_mm);
    int radius = halo->ring_radius = (int)(reach_mm / cell_mm);
    double ring[CRT_MAX_RING_RADIUS + 1][CRT_MAX_RING_RADIUS + 1],
        veil[CRT_MAX_RING_RADIUS + 1][CRT_MAX_RING_RADIUS + 1];
    double ring_sum = 1e-30, veil_sum = 0;
    for (int y = 0; y <= radius; y++)
        for (int x = 0; x <= radius; x++) {
            double radius_mm = hypot(x, y) * cell_mm, copies = (x ? 2 : 1) * (y ? 2 : 1);
            double taper = pow(fmax(1 - pow(radius_mm / reach_mm, 2), 0), 2);
            ring[y][x] = taper * ring_profile(radius_mm, cell_mm, settings);
            veil[y][x] = taper * exp(-radius_mm / VEIL_MM);
            ring_sum += copies * ring[y][x];
            veil_sum += copies * veil[y][x];
        }
    for (int y = 0; y <= radius; y++)
        for (int x = 0; x <= radius; x++)
            halo->ring[y][x] = (float)(settings->halation * ring[y][x] / ring_sum +
                                       settings->glow * VEIL_SHARE * veil[y][x] / veil_sum);
}

/* One axis of a Gaussian. Depositing into cells and reading between them have already blurred a little. */
static void weigh_glow(crt_halo *halo, const crt_settings *settings, double cell_mm) {
    double variance = fmax(pow(GLOW_SIGMA_MM / cell_mm, 2) - 1.0 / 3, 0.3);
    double weights[CRT_GLOW_RADIUS + 1], sum = 0;
    for (int k = 0; k <= CRT_GLOW_RADIUS; k++) {
        weights[k] = exp(-k * k / (2 * variance));
        sum += weights[k] * (k ? 2 : 1);
    }
    for (int k = 0; k <= CRT_GLOW_RADIUS; k++)
        halo->glow[k] = (float)(weights[k] / sum * sqrt(settings->glow * (1 - VEIL_SHARE)));
}

static int even_cells(int length_px, int cell_px) {
    return (length_px + 2 * cell_px - 1) / (2 * cell_px) * 2 + 2 * CRT_HALO_MARGIN;
}

static bool allocate(crt_halo *halo, int layer_count, crt_error *err) {
    int width = halo->width, height = halo->height;
    free(halo->stored);
    halo->stored = crt_allocate((size_t)width * height * halo->group_count, sizeof(crt_group), err);
    bool made = halo->stored && crt_grid_reset(&halo->light, width, height, CRT_GLOW_RADIUS, err) &&
                crt_grid_reset(&halo->blurred_rows, width, height, CRT_GLOW_RADIUS, err) &&
                crt_grid_reset(&halo->coarse, width / 2, height / 2, CRT_MAX_RING_RADIUS, err) &&
                crt_grid_reset(&halo->coarse_ring, width / 2, height / 2, 1, err) &&
                crt_grid_reset(&halo->folded_rows, width / 2, 1, CRT_MAX_RING_RADIUS, err);
    for (int layer = 0; layer < layer_count; layer++)
        made = made && crt_grid_reset(&halo->scattered[layer], width, height, 0, err);
    return made;
}

bool crt_halo_configure(crt_halo *halo, const crt_settings *settings, const crt_planes *planes, bool reset,
                        crt_error *err) {
    double px_per_mm = crt_tube_optics(settings).px_per_mm;
    bool was_enabled = halo->enabled;
    halo->enabled = settings->glow > 0 || settings->halation > 0;
    halo->cell_px = 1 << (int)fmax(floor(log2(WIDEST_CELL_MM * px_per_mm)), 0);
    halo->width = even_cells(settings->size.width_px, halo->cell_px);
    halo->height = even_cells(settings->size.height_px, halo->cell_px);
    halo->group_count = planes->group_count;
    double cell_mm = halo->cell_px / px_per_mm;
    halo->cell_mm2 = (float)(cell_mm * cell_mm);
    halo->saturation_mm2 = crt_saturation_mm2(settings);
    weigh_glow(halo, settings, cell_mm);
    weigh_ring(halo, settings, 2 * cell_mm);
    return (!reset && halo->enabled == was_enabled) || allocate(halo, planes->layer_count, err);
}

void crt_halo_release(crt_halo *halo) {
    free(halo->stored);
    crt_grid *grids[] = {&halo->light, &halo->blurred_rows, &halo->coarse, &halo->coarse_ring,
                         &halo->folded_rows};
    for (size_t i = 0; i < CRT_COUNT(grids); i++)
        crt_grid_release(grids[i]);
    for (int layer = 0; layer < CRT_MAX_LAYERS; layer++)
        crt_grid_release(&halo->scattered[layer]);
}

void crt_halo_clear(crt_halo *halo) {
    memset(halo->stored, 0, (size_t)halo->width * halo->height * halo->group_count * sizeof(crt_group));
}

void crt_halo_fade(crt_halo *halo, const crt_plane_roles *roles) {
    size_t count = (size_t)halo->width * halo->height * halo->group_count;
    for (int group = 0; group < halo->group_count; group++) {
        crt_group keep = ((const crt_group *)roles->keep)[group];
        for (size_t i = (size_t)group; i < count; i += (size_t)halo->group_count)
            halo->stored[i] = crt_fade(halo->stored[i], keep);
    }
}

void crt_halo_deposit(crt_halo *halo, const float from_px[2], const float to_px[2], const crt_group *dose) {
    float per_px = 1.0F / (float)halo->cell_px;
    float x_run = (to_px[0] - from_px[0]) * per_px, y_run = (to_px[1] - from_px[1]) * per_px;
    int step_count = 1 + (int)crt_max(fabsf(x_run), fabsf(y_run));
    float share = 1.0F / (float)step_count;
    ptrdiff_t right = halo->group_count, up = right * halo->width;
    for (int step = 0; step < step_count; step++) {
        float along = ((float)step + 0.5F) * share;
        float x = from_px[0] * per_px + x_run * along + (CRT_HALO_MARGIN - 0.5F);
        float y = from_px[1] * per_px + y_run * along + (CRT_HALO_MARGIN - 0.5F);
        if (!(x >= 0 && y >= 0 && x < (float)(halo->width - 1) && y < (float)(halo->height - 1)))
            continue;
        int column = (int)x, row = (int)y;
        float across = x - (float)column, upper = (y - (float)row) * share, lower = share - upper;
        crt_group *cell = halo->stored + row * up + column * right;
        for (int group = 0; group < halo->group_count; group++, cell++) {
            crt_group to_right = dose[group] * across, to_left = dose[group] - to_right;
            cell[0] += to_left * lower;
            cell[right] += to_right * lower;
            cell[up] += to_left * upper;
            cell[up + right] += to_right * upper;
        }
    }
}

static void gather_light(const crt_halo *halo, const float *emission, float faintest) {
    const crt_group *cell = halo->stored, *weights = (const crt_group *)emission;
    float per_mm2 = 1 / halo->cell_mm2;
    for (int row = 0; row < halo->height; row++) {
        float *light = crt_grid_row(&halo->light, row);
        for (int column = 0; column < halo->width; column++) {
            crt_group sum = *cell++ * weights[0];
            for (int group = 1; group < halo->group_count; group++)
                sum += *cell++ * weights[group];
            light[column] = (sum[0] + sum[1]) + (sum[2] + sum[3]);
        }
        for (int column = 0; column < halo->width; column += CRT_LANES)
            CRT_LANES_AT(light + column) =
                crt_saturate(CRT_LANES_AT(light + column) * per_mm2 - faintest, halo->saturation_mm2);
    }
}

static void spread_glow(const crt_halo *halo, const crt_grid *scattered) {
    for (int row = 0; row < halo->height; row++)
        crt_filter_row(crt_grid_row(&halo->blurred_rows, row), crt_grid_row(&halo->light, row), halo->width,
                       1, halo->glow, CRT_GLOW_RADIUS, false);
    for (int row = 0; row < halo->height; row++)
        crt_filter_row(crt_grid_row(scattered, row), crt_grid_row(&halo->blurred_rows, row), halo->width,
                       halo->blurred_rows.stride, halo->glow, CRT_GLOW_RADIUS, false);
}

static void spread_ring(const crt_halo *halo, const crt_grid *scattered) {
    const crt_grid *coarse = &halo->coarse;
    crt_grid_halve(&halo->light, coarse);
    for (int row = 0; row < coarse->height; row++) {
        float *ring = crt_grid_row(&halo->coarse_ring, row);
        crt_filter_row(ring, crt_grid_row(coarse, row), coarse->width, 1, halo->ring[0], halo->ring_radius,
                       false);
        for (int k = 1; k <= halo->ring_radius; k++) {
            const float *below = crt_grid_row(coarse, row - k), *above = crt_grid_row(coarse, row + k);
            for (int i = 0; i < coarse->width; i++)
                halo->folded_rows.cells[i] = below[i] + above[i];
            crt_filter_row(ring, halo->folded_rows.cells, coarse->width, 1, halo->ring[k],
                           (int)sqrt(pow(halo->ring_radius + 1, 2) - k * k), true);
        }
    }
    crt_grid_add_doubled(&halo->coarse_ring, scattered);
}

void crt_halo_scatter(crt_halo *halo, const crt_plane_roles *roles, int layer_count, float faintest) {
    for (int layer = 0; layer < layer_count && halo->enabled; layer++) {
        gather_light(halo, roles->emission[layer], faintest);
        spread_glow(halo, &halo->scattered[layer]);
        spread_ring(halo, &halo->scattered[layer]);
    }
}
