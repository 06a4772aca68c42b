/* Light scattered in the phosphor and the faceplate. It is so smooth that cells of most of a millimetre hold
 * it, so a coarse copy of the phosphor is kept for it and no renderer has to blur its full picture. */
#pragma once

#include "render/grid.h"
#include "render/planes.h"
#include "sim/tube.h"

enum {
    CRT_HALO_MARGIN = 2,     /* Cells outside the picture on every side. */
    CRT_GLOW_RADIUS = 5,     /* In cells. */
    CRT_MAX_RING_RADIUS = 24 /* In double cells. */
};

typedef struct crt_halo {
    bool enabled;
    int cell_px, width, height; /* In cells, with the margins. */
    int group_count;
    float cell_mm2, saturation_mm2;
    crt_group *stored; /* [row][column][group] */

    float glow[CRT_GLOW_RADIUS + 1];
    int ring_radius;
    float ring[CRT_MAX_RING_RADIUS + 1][CRT_MAX_RING_RADIUS + 1];
    crt_grid light, blurred_rows, coarse, coarse_ring, folded_rows;

    crt_grid scattered[CRT_MAX_LAYERS]; /* The result, as a density. */
} crt_halo;

/* Keeps the stored light unless `reset`, which any change of size or planes needs. */
bool crt_halo_configure(crt_halo *halo, const crt_settings *settings, const crt_planes *planes, bool reset,
                        crt_error *err);
void crt_halo_release(crt_halo *halo);

void crt_halo_clear(crt_halo *halo);
void crt_halo_fade(crt_halo *halo, const crt_plane_roles *roles);

/* Spreads `dose`, in shares of the beam for each plane, along a line. */
void crt_halo_deposit(crt_halo *halo, const float from_px[2], const float to_px[2], const crt_group *dose);

/* Fills `scattered`, which is exactly 0 out of reach of any light above `faintest`. */
void crt_halo_scatter(crt_halo *halo, const crt_plane_roles *roles, int layer_count, float faintest);
