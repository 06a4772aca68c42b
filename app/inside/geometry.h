/* The tube's dimensions, and the beam's path through it. Lengths are in mm. The middle of the screen is the
 * origin, X and Y are the screen's own, and the electrons fly towards +Z. */
#pragma once

#include "sim/settings.h"

#include <cglm/cglm.h>

typedef struct crt_geometry {
    crt_deflector deflector;
    float field_z[2];   /* The middle of each axis's plates, or of the yoke. */
    float field_length; /* Along the beam. */
    float gap, plate_width;
    float anode_z, cathode_z, base_z; /* The gun's mouth, where the beam starts, and the glass's end. */
    float neck_radius, neck_end_z;
    vec2 half_screen;
    float rotation_rad; /* Of the electrodes, against the graticule. */

    /* For each volt between the plates, or each millitesla in the yoke. */
    double mm_per_drive[2];
} crt_geometry;

crt_geometry crt_geometry_for(const crt_settings *settings);
bool crt_same_shape(const crt_geometry *a, const crt_geometry *b);

/* Where the beam crosses the plane at `z` on its way to `spot_mm`, which is along the electrodes' axes. */
void crt_beam_at(const crt_geometry *tube, const vec2 spot_mm, float z, vec3 place);

/* From the electrodes' axes to the screen's. */
void crt_geometry_turn(const crt_geometry *tube, vec3 place);

/* The glass at `z`, as half its width and height, and how square it is from 0 to 1. */
void crt_envelope_at(const crt_geometry *tube, float z, vec3 section);

/* Where the beam ends: on the screen, or sooner on the glass. */
float crt_beam_end_z(const crt_geometry *tube, const vec2 spot_mm);
