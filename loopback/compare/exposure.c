#include "loopback/compare/exposure.h"

#include "base/memory.h"
#include "base/numeric.h"

bool crt_exposure_create(crt_exposure *exposure, int side, crt_error *err) {
    *exposure = (crt_exposure){side, 1, crt_allocate((size_t)side * side, sizeof(double), err)};
    return exposure->cells != NULL;
}

static float cells_per_volt(const crt_exposure *exposure) {
    return (float)(exposure->side / (2 * exposure->extent));
}

/* The place is in cells from the centre. */
static inline void add_spot(const crt_exposure *exposure, float x, float y, float light) {
    int side = exposure->side;
    float centre = (float)(side - 1) / 2, most = (float)side - 1.001F;
    x = CRT_CLAMP(x + centre, 0, most);
    y = CRT_CLAMP(y + centre, 0, most);
    int column = (int)x, row = (int)y;
    float right = x - (float)column, upper = light * (y - (float)row), lower = light - upper;
    double *cell = exposure->cells + row * side + column;
    cell[0] += lower - lower * right;
    cell[1] += lower * right;
    cell[side] += upper - upper * right;
    cell[side + 1] += upper * right;
}

void crt_exposure_add_spots(crt_exposure *exposure, float *const planes[CRT_PLANE_COUNT], int count) {
    float scale = cells_per_volt(exposure);
    for (int i = 0; i < count; i++)
        if (planes[CRT_Z][i] > 0)
            add_spot(exposure, planes[CRT_X][i] * scale, planes[CRT_Y][i] * scale, planes[CRT_Z][i]);
}

void crt_exposure_add_lines(crt_exposure *exposure, float *const planes[CRT_PLANE_COUNT], int count,
                            int most_spots, uint64_t seed) {
    const float *x = planes[CRT_X], *y = planes[CRT_Y], *z = planes[CRT_Z];
    float scale = cells_per_volt(exposure);
    for (int i = 0; i + 1 < count; i++) {
        float light = CRT_MIN(z[i], z[i + 1]);
        float across = (x[i + 1] - x[i]) * scale, up = (y[i + 1] - y[i]) * scale;
        float shift = (float)(crt_hash(seed + i) >> 40) * 0x1p-24F;
        int spots = light > 0 ? (int)CRT_MIN(1 + fabsf(across) + fabsf(up), (float)most_spots) : 0;
        for (int spot = 0; spot < spots; spot++) {
            float along = ((float)spot + shift) / (float)spots;
            add_spot(exposure, x[i] * scale + across * along, y[i] * scale + up * along,
                     light / (float)spots);
        }
    }
}

static void blur_line(double *cells, int count, int stride) {
    double before = cells[0];
    for (int i = 0; i < count; i++) {
        double here = cells[i * stride];
        cells[i * stride] = (before + 2 * here + cells[CRT_MIN(i + 1, count - 1) * stride]) / 4;
        before = here;
    }
}

void crt_exposure_blur(crt_exposure *exposure, int passes) {
    int side = exposure->side;
    for (int pass = 0; pass < passes; pass++) {
        for (int row = 0; row < side; row++)
            blur_line(exposure->cells + row * side, side, 1);
        for (int column = 0; column < side; column++)
            blur_line(exposure->cells + column, side, side);
    }
}

double crt_exposure_difference(const crt_exposure *a, const crt_exposure *b) {
    double unmatched = 0, total = 0;
    for (int i = 0; i < a->side * a->side; i++) {
        unmatched += fabs(a->cells[i] - b->cells[i]);
        total += a->cells[i] + b->cells[i];
    }
    return total > 0 ? unmatched / total : 0;
}
