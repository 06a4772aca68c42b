#include "generator/svg/region.h"

enum { MOST_BANDS = 256 };

static const double border_width = 5e-4, farthest = 1e12;

typedef struct crt_region_band {
    CRT_ARRAY(uint32_t) edges;
} band;

static bool is_near(crt_xy point) {
    return fabs(point.x) < farthest && fabs(point.y) < farthest;
}

void crt_region_add(crt_region *region, const crt_outline *outline, crt_affine map, bool even_odd) {
    uint32_t polygon = (uint32_t)region->edges.count;
    for (size_t i = 0; i < outline->subpaths.count; i++) {
        const crt_vertex *vertices = outline->vertices.items + outline->subpaths.items[i].first;
        for (size_t j = 0, count = outline->subpaths.items[i].count; j < count; j++) {
            crt_edge edge = {crt_affine_map(map, vertices[j].at),
                             crt_affine_map(map, vertices[(j + 1) % count].at), polygon, even_odd};
            if (!crt_xy_equal(edge.from, edge.to) && is_near(edge.from) && is_near(edge.to))
                crt_arena_push(region->arena, &region->edges, edge);
        }
    }
}

static size_t band_at(const crt_region *region, double y) {
    double place =
        (y - region->bounds.low.y) / crt_bounds_size(region->bounds).y * (double)region->band_count;
    return place > 0 ? (size_t)CRT_MIN(place, (double)region->band_count - 1) : 0;
}

void crt_region_seal(crt_region *region) {
    region->bounds = CRT_NO_BOUNDS;
    for (size_t i = 0; i < region->edges.count; i++)
        crt_bounds_include(&region->bounds, region->edges.items[i].from);
    region->band_count = CRT_MIN(region->edges.count / 8 + 1, (size_t)MOST_BANDS);
    region->bands = crt_arena_array(region->arena, band, region->band_count);
    for (uint32_t i = 0; i < region->edges.count; i++) {
        const crt_edge *edge = &region->edges.items[i];
        size_t last = band_at(region, fmax(edge->from.y, edge->to.y));
        for (size_t j = band_at(region, fmin(edge->from.y, edge->to.y)); j <= last; j++) {
            crt_budget_spend(region->arena->budget, 2, "clip paths");
            crt_arena_push(region->arena, &region->bands[j].edges, i);
        }
    }
}

static double cross(crt_xy origin, crt_xy a, crt_xy b) {
    return (a.x - origin.x) * (b.y - origin.y) - (a.y - origin.y) * (b.x - origin.x);
}

static bool holds_exactly(const crt_region *region, crt_xy point) {
    const band *strip = &region->bands[band_at(region, point.y)];
    crt_budget_spend(region->arena->budget, 1 + strip->edges.count, "clip paths");
    int winding = 0;
    for (size_t i = 0; i < strip->edges.count; i++) {
        const crt_edge *edge = &region->edges.items[strip->edges.items[i]];
        int rises = (edge->to.y > point.y) - (edge->from.y > point.y);
        if (rises * cross(edge->from, edge->to, point) > 0)
            winding = edge->even_odd ? !winding : winding + rises;
        bool ends_polygon = i + 1 == strip->edges.count ||
                            region->edges.items[strip->edges.items[i + 1]].polygon != edge->polygon;
        if (ends_polygon && winding)
            return true;
    }
    return false;
}

bool crt_region_holds(const crt_region *region, crt_xy point, bool with_border) {
    crt_bounds around = {{point.x - border_width, point.y - border_width},
                         {point.x + border_width, point.y + border_width}};
    for (int corner = 0; corner < 4; corner++)
        if (holds_exactly(region, crt_bounds_corner(around, corner)) == with_border)
            return with_border;
    return !with_border;
}

void crt_region_cut(const crt_region *region, crt_xy from, crt_xy to, crt_arena *arena, crt_cuts *cuts) {
    size_t last = band_at(region, fmax(from.y, to.y));
    for (size_t i = band_at(region, fmin(from.y, to.y)); i <= last; i++) {
        const band *strip = &region->bands[i];
        crt_budget_spend(arena->budget, 1 + strip->edges.count, "clip paths");
        for (size_t j = 0; j < strip->edges.count; j++) {
            const crt_edge *edge = &region->edges.items[strip->edges.items[j]];
            double before = cross(edge->from, edge->to, from), after = cross(edge->from, edge->to, to);
            if (before * after < 0 && cross(from, to, edge->from) * cross(from, to, edge->to) <= 0)
                crt_arena_push(arena, cuts, before / (before - after));
        }
    }
}
