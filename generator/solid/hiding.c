#include "generator/solid/hiding.h"

#include "base/numeric.h"

#include <stdlib.h>
#include <string.h>

enum { DEPTH_BANDS = 512, MOST_CELLS_ACROSS = 256 };

static const float overlap = 1e-5F; /* Covers grow by this, so that no line shows through where two meet. */
static const float sliver = 2e-4F;  /* A shorter span is rounding. */
/* Only a tangle of long facets takes this many steps. The sweep then ends, and what lies deeper is left out.
 */
static const size_t most_steps = 40000000;

typedef struct sweep {
    crt_hiding *memory;
    const crt_model *model;
    const crt_lens *lens;
    const crt_sighting *sightings;
    float shallowest, deepest, bands_per_depth; /* Of the covers' nearest corners, and of the sightings. */
    double squared_sizes;                       /* Of the boxes of sightings and covers. */
    int cells_across;
    size_t steps;
    bool out_of_memory;
} sweep;

static inline crt_box box_of(const crt_point *points, int count) {
    crt_box box = {points[0].x, points[0].y, points[0].x, points[0].y};
    for (int i = 1; i < count; i++)
        box = (crt_box){CRT_MIN(box.left, points[i].x), CRT_MIN(box.bottom, points[i].y),
                        CRT_MAX(box.right, points[i].x), CRT_MAX(box.top, points[i].y)};
    return box;
}

static inline float squared_size(crt_box box) {
    float size = (box.right - box.left + box.top - box.bottom) / 2;
    return size * size;
}

static bool list_suspects(sweep *self, size_t count) {
    crt_hiding *memory = self->memory;
    if (!crt_array_reserve(&memory->suspects, count) || !crt_array_reserve(&memory->spans, count) ||
        !crt_array_reserve(&memory->found, count + 1))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const crt_projected *seen = self->sightings[i].seen;
        crt_box box = box_of((crt_point[]){seen[0].at, seen[1].at}, 2);
        float farthest = CRT_MAX(seen[0].depth, seen[1].depth);
        self->deepest = CRT_MAX(self->deepest, farthest);
        self->squared_sizes += squared_size(box);
        box = (crt_box){box.left - overlap, box.bottom - overlap, box.right + overlap, box.top + overlap};
        memory->suspects.items[i] = (crt_suspect){box, farthest, i, UINT32_MAX};
        memory->spans.items[i] = (crt_line_span){0, 1, CRT_NO_SPAN};
    }
    memory->suspects.count = memory->spans.count = count;
    return true;
}

static inline void add_cover(sweep *self, uint32_t facet, const crt_projected *const corners[4]) {
    crt_cover cover = {.nearest = INFINITY, .facet = facet};
    for (int i = 0; i < 4; i++) {
        cover.corners[i] = corners[i]->at;
        cover.nearest = CRT_MIN(cover.nearest, corners[i]->depth);
    }
    if (cover.nearest >= self->deepest)
        return;
    self->shallowest = CRT_MIN(self->shallowest, cover.nearest);
    self->squared_sizes += squared_size(box_of(cover.corners, 4));
    self->out_of_memory |= !crt_array_push(&self->memory->covers, cover);
}

static void add_clipped_covers(sweep *self, uint32_t facet) {
    crt_projected seen[CRT_MOST_CLIPPED_CORNERS];
    int count = crt_clip_facet(self->lens, self->model, &self->model->facets.items[facet], seen);
    for (int i = 1; i + 1 < count; i += 2)
        add_cover(self, facet,
                  (const crt_projected *[]){seen, seen + i, seen + i + 1, seen + CRT_MIN(i + 2, count - 1)});
}

static bool list_covers(sweep *self, const crt_projected *seen) {
    for (uint32_t i = 0; i < self->model->facets.count; i++) {
        const crt_facet *facet = &self->model->facets.items[i];
        if (facet->one_sided && crt_lens_side(self->lens, facet->plane) <= 0)
            continue;
        const crt_projected *corners[4];
        uint32_t all_outside = UINT32_MAX, any_outside = 0;
        for (int corner = 0; corner < 4; corner++) {
            corners[corner] = &seen[facet->corners[corner]];
            all_outside &= corners[corner]->outside;
            any_outside |= corners[corner]->outside;
        }
        if (!any_outside)
            add_cover(self, i, corners);
        else if (!all_outside)
            add_clipped_covers(self, i);
    }
    return !self->out_of_memory;
}

static inline int band_of(const sweep *self, float depth) {
    float band = (depth - self->shallowest) * self->bands_per_depth;
    return (int)CRT_MIN(band, DEPTH_BANDS - 1);
}

/* A counting sort: the order within a band does not matter. */
static bool order_covers(sweep *self) {
    crt_hiding *memory = self->memory;
    if (!crt_array_reserve(&memory->order, memory->covers.count))
        return false;
    self->bands_per_depth = DEPTH_BANDS / fmaxf(self->deepest - self->shallowest, self->lens->tolerance);
    uint32_t starts[DEPTH_BANDS + 1] = {0};
    for (size_t i = 0; i < memory->covers.count; i++)
        starts[band_of(self, memory->covers.items[i].nearest) + 1]++;
    for (int band = 1; band < DEPTH_BANDS; band++)
        starts[band] += starts[band - 1];
    for (uint32_t i = 0; i < memory->covers.count; i++)
        memory->order.items[starts[band_of(self, memory->covers.items[i].nearest)]++] = i;
    return true;
}

typedef struct block {
    int left, bottom, right, top; /* The last two are included. */
} block;

static inline block cells_under(const sweep *self, crt_box box) {
    float sides[4] = {box.left, box.bottom, box.right, box.top}, across = (float)self->cells_across;
    int cells[4];
    for (int i = 0; i < 4; i++) {
        float cell = (sides[i] + 1) * (across / 2);
        cell = CRT_MAX(cell, 0.0F);
        cells[i] = (int)CRT_MIN(cell, across - 1);
    }
    return (block){cells[0], cells[1], cells[2], cells[3]};
}

/* Counts each cell's suspects, or with `entries` also files them. */
static void file_suspects(const sweep *self, uint32_t *entries) {
    crt_hiding *memory = self->memory;
    for (uint32_t i = 0; i < memory->suspects.count; i++) {
        block under = cells_under(self, memory->suspects.items[i].box);
        for (int row = under.bottom; row <= under.top; row++)
            for (int column = under.left; column <= under.right; column++) {
                crt_suspect_run *cell = &memory->cells.items[row * self->cells_across + column];
                if (entries)
                    entries[cell->first + cell->count] = i;
                cell->count++;
            }
    }
}

/* Cells are about as large as the boxes, so each box is in a few whatever the model. */
static bool build_grid(sweep *self) {
    crt_hiding *memory = self->memory;
    double boxes = (double)(memory->suspects.count + memory->covers.count);
    double across = fmin(1.5 / sqrt(self->squared_sizes / boxes), 2 * sqrt((double)memory->suspects.count));
    self->cells_across = (int)fmax(fmin(across, MOST_CELLS_ACROSS), 1);
    size_t cell_count = (size_t)self->cells_across * self->cells_across, entry_count = 0;
    if (!crt_array_reserve(&memory->cells, cell_count))
        return false;
    memset(memory->cells.items, 0, cell_count * sizeof *memory->cells.items);
    file_suspects(self, NULL);
    for (crt_suspect_run *cell = memory->cells.items; cell < memory->cells.items + cell_count; cell++) {
        uint32_t count = cell->count;
        *cell = (crt_suspect_run){(uint32_t)entry_count, 0};
        entry_count += count;
    }
    if (entry_count > UINT32_MAX || !crt_array_reserve(&memory->entries, entry_count))
        return false;
    file_suspects(self, memory->entries.items);
    return true;
}

/* A cover, ready to be tried. A point is within a side where (point - corner) . inward + slack >= 0. */
typedef struct shield {
    float corner_x[4], corner_y[4], inward_x[4], inward_y[4], slack[4];
    vec4 plane; /* Positive behind it. */
    uint32_t facet;
} shield;

/* False if it is seen edge on. */
static bool raise_shield(const sweep *self, const crt_cover *cover, shield *raised) {
    const crt_point *at = cover->corners;
    const float *plane = self->model->facets.items[cover->facet].plane;
    float area = (at[2].x - at[0].x) * (at[3].y - at[1].y) - (at[2].y - at[0].y) * (at[3].x - at[1].x);
    float turn = area > 0 ? 1 : -1, side = crt_lens_side(self->lens, plane) > 0 ? -1 : 1, girth = 0;
    for (int i = 0; i < 4; i++) {
        raised->corner_x[i] = at[i].x;
        raised->corner_y[i] = at[i].y;
        raised->inward_x[i] = turn * (at[i].y - at[(i + 1) % 4].y);
        raised->inward_y[i] = turn * (at[(i + 1) % 4].x - at[i].x);
        float length = fabsf(raised->inward_x[i]) + fabsf(raised->inward_y[i]);
        /* A side that clipping has left almost no length has no direction either. */
        raised->slack[i] = length > overlap ? overlap * length : 1;
        raised->plane[i] = side * plane[i];
        girth += length;
    }
    raised->facet = cover->facet;
    return fabsf(area) > overlap * girth / 4;
}

/* The share of the way at which a linear function, given at the ends, stops being negative. Over 1 if never.
 */
static inline float entry_of(float at_start, float at_end) {
    float short_by = CRT_MAX(-at_start, 0.0F), rise = CRT_MAX(at_end - at_start, 1e-30F);
    return short_by / rise;
}

static inline float largest(const float four[4], float fifth) {
    float first = CRT_MAX(four[0], four[1]), second = CRT_MAX(four[2], four[3]);
    first = CRT_MAX(first, second);
    return CRT_MAX(first, fifth);
}

static inline bool find_hidden(const sweep *self, const shield *by, const crt_sighting *line,
                               crt_line_span *hidden) {
    float behind[2], within[2][4], after_start[4], before_end[4];
    for (int end = 0; end < 2; end++)
        behind[end] = crt_dot3(by->plane, line->ends[end]) + by->plane[3];
    if ((CRT_MAX(behind[0], behind[1]) <= self->lens->tolerance) | (by->facet == line->facets[0]) |
        (by->facet == line->facets[1]))
        return false;
    for (int end = 0; end < 2; end++) {
        /* A distance in space is linear in the picture once it is divided as the picture is. */
        behind[end] *= crt_lens_divisor(self->lens, line->seen[!end].depth);
        for (int i = 0; i < 4; i++)
            within[end][i] = (line->seen[end].at.x - by->corner_x[i]) * by->inward_x[i] +
                             (line->seen[end].at.y - by->corner_y[i]) * by->inward_y[i] + by->slack[i];
    }
    for (int i = 0; i < 4; i++) {
        after_start[i] = entry_of(within[0][i], within[1][i]);
        before_end[i] = entry_of(within[1][i], within[0][i]);
    }
    *hidden = (crt_line_span){largest(after_start, entry_of(behind[0], behind[1])),
                              1 - largest(before_end, entry_of(behind[1], behind[0])), CRT_NO_SPAN};
    return hidden->from < hidden->to;
}

static void cut_out(sweep *self, crt_suspect *suspect, const crt_sighting *line, crt_line_span hidden) {
    float shortest = sliver / crt_distance(line->seen[0].at, line->seen[1].at);
    bool at_one_end = (hidden.from == 0) != (hidden.to == 1);
    if (at_one_end && hidden.to - hidden.from < CRT_MIN(shortest, 0.25F))
        return; /* The overlap of a facet that only shares a corner. */
    if (!crt_array_reserve(&self->memory->spans, 1)) {
        self->out_of_memory = true;
        return;
    }
    crt_line_span *spans = self->memory->spans.items;
    for (uint32_t *link = &suspect->first_span; *link != CRT_NO_SPAN && spans[*link].from < hidden.to;
         self->steps++) {
        crt_line_span *span = &spans[*link];
        bool keeps_start = hidden.from - span->from > shortest, keeps_end = span->to - hidden.to > shortest;
        if (span->to <= hidden.from) {
            link = &span->next;
        } else if (keeps_start && keeps_end) {
            spans[self->memory->spans.count] = (crt_line_span){hidden.to, span->to, span->next};
            *span = (crt_line_span){span->from, hidden.from, (uint32_t)self->memory->spans.count++};
        } else if (keeps_start) {
            span->to = hidden.from;
        } else if (keeps_end) {
            span->from = hidden.to;
        } else {
            *link = span->next;
        }
    }
}

static inline bool boxes_meet(crt_box a, crt_box b) {
    return (a.left <= b.right) & (b.left <= a.right) & (a.bottom <= b.top) & (b.bottom <= a.top);
}

/* The least depth that this cover and all later ones can have. */
static inline float depth_reached(const sweep *self, const crt_cover *cover) {
    return cover->nearest - 1.01F / self->bands_per_depth;
}

/* Lists the suspects that a cover may hide, and drops from its cells those that are settled. Which way each
 * goes is hard to predict, so nothing here branches on it. */
static size_t round_up(sweep *self, uint32_t index) {
    crt_hiding *memory = self->memory;
    const crt_cover *cover = &memory->covers.items[index];
    crt_box box = box_of(cover->corners, 4);
    block under = cells_under(self, box);
    float nearest = cover->nearest, reached = depth_reached(self, cover);
    uint32_t *found = memory->found.items;
    size_t found_count = 0;
    for (int row = under.bottom; row <= under.top; row++)
        for (int column = under.left; column <= under.right; column++) {
            crt_suspect_run *cell = &memory->cells.items[row * self->cells_across + column];
            uint32_t *entries = memory->entries.items + cell->first, count = cell->count, kept = 0;
            for (uint32_t i = 0; i < count; i++) {
                crt_suspect *suspect = &memory->suspects.items[entries[i]];
                bool shows = suspect->first_span != CRT_NO_SPAN;
                found[found_count] = entries[kept] = entries[i];
                kept += shows & (suspect->farthest >= reached);
                found_count += shows & (suspect->farthest > nearest) & (suspect->last_tried != index) &
                               boxes_meet(box, suspect->box);
                suspect->last_tried = index;
            }
            cell->count = kept;
            self->steps += 1 + count;
        }
    return found_count;
}

static void try_cover(sweep *self, uint32_t index) {
    crt_hiding *memory = self->memory;
    __builtin_prefetch(self->model->facets.items[memory->covers.items[index].facet].plane);
    size_t count = round_up(self, index);
    for (size_t i = 0; i < count; i++) { /* In a large model most are far out of the cache. */
        const crt_sighting *line = &self->sightings[memory->found.items[i]];
        __builtin_prefetch(line->ends);
        __builtin_prefetch(line->facets);
        __builtin_prefetch(&memory->spans.items[memory->found.items[i]]);
    }
    shield raised;
    if (count == 0 || !raise_shield(self, &memory->covers.items[index], &raised))
        return;
    for (const uint32_t *found = memory->found.items; found < memory->found.items + count; found++) {
        crt_line_span hidden;
        if (find_hidden(self, &raised, &self->sightings[*found], &hidden))
            cut_out(self, &memory->suspects.items[*found], &self->sightings[*found], hidden);
    }
}

static void sweep_covers(sweep *self) {
    crt_hiding *memory = self->memory;
    size_t tried = 0;
    for (; tried < memory->covers.count && self->steps < most_steps; tried++) {
        __builtin_prefetch(
            &memory->covers.items[memory->order.items[CRT_MIN(tried + 12, memory->covers.count - 1)]]);
        try_cover(self, memory->order.items[tried]);
    }
    if (tried == memory->covers.count)
        return;
    float reached = depth_reached(self, &memory->covers.items[memory->order.items[tried]]);
    for (size_t i = 0; i < memory->suspects.count; i++)
        if (memory->suspects.items[i].farthest >= reached)
            memory->suspects.items[i].first_span = CRT_NO_SPAN;
}

bool crt_hide(crt_hiding *hiding, const crt_model *model, const crt_projected *seen, const crt_lens *lens,
              const crt_sightings *sightings) {
    sweep self = {hiding, model, lens, sightings->items, .shallowest = INFINITY};
    hiding->suspects.count = hiding->spans.count = hiding->covers.count = 0;
    if (!list_suspects(&self, sightings->count) || (!lens->shows_hidden && !list_covers(&self, seen)))
        return false;
    if (hiding->covers.count == 0)
        return true;
    if (!order_covers(&self) || !build_grid(&self))
        return false;
    sweep_covers(&self);
    return !self.out_of_memory;
}

void crt_hiding_release(crt_hiding *hiding) {
    free(hiding->suspects.items);
    free(hiding->spans.items);
    free(hiding->covers.items);
    free(hiding->order.items);
    free(hiding->entries.items);
    free(hiding->found.items);
    free(hiding->cells.items);
}
