/* Joins loose lines into long paths, so that the beam jumps little, and ranks them by how much they show. */
#pragma once

#include "generator/drawing.h"

#include <stdint.h>

typedef struct crt_dash {
    crt_point ends[2]; /* Equal for a dot. */
    float brightness;
} crt_dash;

typedef struct crt_joint {
    crt_point at;
    uint32_t place;      /* Its square of the picture. */
    uint32_t first_half; /* Of the links that meet here. */
    uint32_t unused;     /* How many of them no path has taken. */
    float weight;        /* How much a line shows here. */
} crt_joint;

/* Link i is halves 2i and 2i + 1, one at each end. */
typedef struct crt_half_link {
    uint32_t joint, next; /* The next at the same joint. */
    float brightness;     /* Negative once taken. */
} crt_half_link;

typedef struct crt_path_rank {
    float worth;
    uint32_t path;
} crt_path_rank;

/* All zero to begin with. It keeps its memory from one picture to the next. */
typedef struct crt_joining {
    CRT_ARRAY(crt_dash) dashes; /* The caller fills these. They lie within the picture. */

    CRT_ARRAY(uint32_t) slots;
    CRT_ARRAY(crt_joint) joints;
    CRT_ARRAY(crt_half_link) halves;
    CRT_ARRAY(crt_path_rank) ranks;
    CRT_ARRAY(crt_polyline) unranked;
} crt_joining;

/* Adds the dashes to the drawing as shaded paths, the most visible first. False when memory runs out. */
bool crt_join(crt_joining *joining, crt_drawing *drawing);

void crt_joining_release(crt_joining *joining);
