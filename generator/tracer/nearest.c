#include "generator/tracer/nearest.h"

#include "base/numeric.h"

/* The root of any stretch of the array is its middle site. */

typedef struct search {
    crt_point to;
    const crt_site *best;
    float best_squared;
} search;

static float coordinate(crt_point point, bool y) {
    return y ? point.y : point.x;
}

static bool is_tall(const crt_site *sites, size_t count) {
    crt_point low = sites[0].at, high = low;
    for (size_t i = 1; i < count; i++) {
        low = (crt_point){CRT_MIN(low.x, sites[i].at.x), CRT_MIN(low.y, sites[i].at.y)};
        high = (crt_point){CRT_MAX(high.x, sites[i].at.x), CRT_MAX(high.y, sites[i].at.y)};
    }
    return high.y - low.y > high.x - low.x;
}

/* Quickselect, with hashed pivots since drawings often come sorted. */
static void put_median_in_middle(crt_site *sites, size_t count, bool y) {
    ptrdiff_t middle = (ptrdiff_t)(count / 2);
    for (ptrdiff_t low = 0, high = (ptrdiff_t)count - 1; low < high;) {
        ptrdiff_t i = low, j = high;
        float pivot = coordinate(sites[low + (uint32_t)crt_hash(low + high) % (uint32_t)(high - low)].at, y);
        while (i <= j) {
            while (coordinate(sites[i].at, y) < pivot)
                i++;
            while (coordinate(sites[j].at, y) > pivot)
                j--;
            if (i <= j) {
                crt_site swapped = sites[i];
                sites[i++] = sites[j];
                sites[j--] = swapped;
            }
        }
        low = j < middle ? i : low;
        high = middle < i ? j : high;
    }
}

void crt_sites_arrange(crt_site *sites, size_t count) {
    if (count == 0)
        return;
    size_t middle = count / 2;
    bool y = is_tall(sites, count);
    put_median_in_middle(sites, count, y);
    sites[middle].splits_y = y;
    sites[middle].left = (uint32_t)count;
    crt_sites_arrange(sites, middle);
    crt_sites_arrange(sites + middle + 1, count - middle - 1);
}

/* `gap` is how far the stretch's box lies from the point sought, along each axis. */
static void look(const crt_site *sites, size_t count, crt_point gap, search *state) {
    size_t middle = count / 2;
    const crt_site *root = sites + middle;
    if (count == 0 || gap.x * gap.x + gap.y * gap.y >= state->best_squared || root->left == 0)
        return;
    float squared = crt_squared_distance(root->at, state->to);
    if (!root->removed && squared < state->best_squared) {
        state->best = root;
        state->best_squared = squared;
    }
    float beyond = coordinate(state->to, root->splits_y) - coordinate(root->at, root->splits_y);
    crt_point far_gap = root->splits_y ? (crt_point){gap.x, beyond} : (crt_point){beyond, gap.y};
    if (beyond < 0)
        look(sites, middle, gap, state);
    look(root + 1, count - middle - 1, beyond < 0 ? far_gap : gap, state);
    if (beyond >= 0)
        look(sites, middle, far_gap, state);
}

const crt_site *crt_sites_nearest(const crt_site *sites, size_t count, crt_point to) {
    search state = {.to = to, .best_squared = INFINITY};
    look(sites, count, (crt_point){0, 0}, &state);
    return state.best;
}

void crt_sites_remove(crt_site *sites, size_t count, const crt_site *site) {
    crt_site *root = sites + count / 2;
    root->left--;
    if (site < root)
        crt_sites_remove(sites, count / 2, site);
    else if (site > root)
        crt_sites_remove(root + 1, count - count / 2 - 1, site);
    else
        root->removed = true;
}
