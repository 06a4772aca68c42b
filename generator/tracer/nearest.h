/* Finds the nearest of a shrinking set of points: a k-d tree that counts what is left under each node. */
#pragma once

#include "generator/drawing.h"

#include <stdint.h>

typedef struct crt_site {
    crt_point at;
    uint32_t owner, tag; /* The caller's. */
    uint32_t left;       /* The tree's: how many sites of this one's subtree have not been removed. */
    bool removed, splits_y;
} crt_site;

/* Rearranges the sites into a tree. */
void crt_sites_arrange(crt_site *sites, size_t count);

/* NULL when none is left. */
const crt_site *crt_sites_nearest(const crt_site *sites, size_t count, crt_point to);

void crt_sites_remove(crt_site *sites, size_t count, const crt_site *site);
