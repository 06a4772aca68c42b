#include "generator/solid/view.h"

#include "base/numeric.h"
#include "generator/solid/hiding.h"
#include "generator/solid/joining.h"

#include <cglm/cglm.h>
#include <stdlib.h>

static const float fog_step = 0.03F; /* A line is cut into dashes whose brightness differs by this share. */

struct crt_view {
    CRT_ARRAY(crt_projected) seen; /* For each vertex. */
    CRT_ARRAY(bool) faces_lens;    /* For each facet. */
    crt_sightings sightings;
    crt_hiding hiding;
    crt_joining joining;
    bool out_of_memory;
};

crt_view *crt_view_create(crt_error *err) {
    return crt_allocate(1, sizeof(crt_view), err);
}

void crt_view_destroy(crt_view *view) {
    if (!view)
        return;
    free(view->seen.items);
    free(view->faces_lens.items);
    free(view->sightings.items);
    crt_hiding_release(&view->hiding);
    crt_joining_release(&view->joining);
    free(view);
}

static bool is_turned_away(const crt_view *view, const crt_model *model, uint32_t facet) {
    return !view->faces_lens.items[facet] && model->facets.items[facet].one_sided;
}

static bool is_drawn(const crt_view *view, const crt_model *model, const crt_lens *lens,
                     const crt_wire *wire) {
    uint32_t first = wire->facets[0], second = wire->facets[1];
    if (wire->kind == CRT_WIRE_LINE)
        return lens->shows_hidden || first == CRT_NO_FACET || !is_turned_away(view, model, first) ||
               (second != CRT_NO_FACET && !is_turned_away(view, model, second));
    bool twisted = wire->kind == CRT_WIRE_TWISTED_FOLD;
    return (view->faces_lens.items[first] != view->faces_lens.items[second]) != twisted ||
           crt_fold_cosine(model, wire) < lens->crease_cosine;
}

static void add_sighting(crt_view *view, const crt_lens *lens, crt_sighting *sighting) {
    if (crt_clip_sighting(lens, sighting))
        view->out_of_memory |= !crt_array_push(&view->sightings, *sighting);
}

static void sight_wires(crt_view *view, const crt_model *model, const crt_lens *lens) {
    for (size_t i = 0; i < model->wires.count; i++) {
        const crt_wire *wire = &model->wires.items[i];
        if (!is_drawn(view, model, lens, wire))
            continue;
        crt_sighting sighting = {.facets = {wire->facets[0], wire->facets[1]},
                                 .brightness = wire->brightness};
        bool backwards = wire->ends[0] > wire->ends[1]; /* Twins must be cut at the very same places. */
        for (int end = 0; end < 2; end++) {
            glm_vec3_copy(model->vertices.items[wire->ends[end ^ backwards]], sighting.ends[end]);
            sighting.seen[end] = view->seen.items[wire->ends[end ^ backwards]];
        }
        add_sighting(view, lens, &sighting);
    }
}

static void sight_billboard(crt_view *view, const crt_lens *lens, const crt_billboard *billboard) {
    const crt_drawing *figure = billboard->figure;
    vec3 across = {lens->right[0], 0, lens->right[2]};
    glm_vec3_scale_as(across, billboard->scale, across);
    for (size_t i = 0; i < figure->paths.count; i++) {
        const crt_polyline *path = &figure->paths.items[i];
        for (size_t to = path->count > 1; to < path->count; to++) {
            crt_sighting sighting = {.facets = {CRT_NO_FACET, CRT_NO_FACET},
                                     .brightness = billboard->brightness * path->brightness};
            for (int end = 0; end < 2; end++) {
                crt_point point = figure->points.items[path->first + (end || to == 0 ? to : to - 1)];
                for (int axis = 0; axis < 3; axis++)
                    sighting.ends[end][axis] = billboard->foot[axis] + point.x * across[axis];
                sighting.ends[end][1] += point.y * billboard->scale;
            }
            crt_project(lens, sighting.ends, 2, sighting.seen);
            add_sighting(view, lens, &sighting);
        }
    }
}

static float clearness(const crt_lens *lens, float depth) {
    if (lens->fog == 0)
        return 1;
    float share = (depth - lens->fog_depths[0]) / (lens->fog_depths[1] - lens->fog_depths[0]);
    return 1 - lens->fog * CRT_CLAMP(share, 0, 1);
}

/* Converts a share of a line's length from the picture to space, or with the divisors swapped, back. */
static float foreshortened(float share, float start_divisor, float end_divisor) {
    return share * start_divisor / (share * start_divisor + (1 - share) * end_divisor);
}

static crt_point point_along(const crt_sighting *line, float share) {
    crt_point from = line->seen[0].at, to = line->seen[1].at;
    return share == 1 ? to : crt_point_between(from, to, share);
}

static void add_dashes(crt_view *view, const crt_lens *lens, const crt_sighting *line, crt_line_span span) {
    float start_depth = line->seen[0].depth, end_depth = line->seen[1].depth;
    float start_divisor = crt_lens_divisor(lens, start_depth),
          end_divisor = crt_lens_divisor(lens, end_depth);
    float from = foreshortened(span.from, start_divisor, end_divisor);
    float to = foreshortened(span.to, start_divisor, end_divisor);
    float fading = clearness(lens, glm_lerp(start_depth, end_depth, from)) -
                   clearness(lens, glm_lerp(start_depth, end_depth, to));
    int count = 1 + (int)(fabsf(fading) / fog_step);
    crt_dash dash = {.ends[1] = point_along(line, span.from)};
    for (int i = 1; i <= count; i++) {
        float middle = glm_lerp(from, to, ((float)i - 0.5F) / (float)count);
        float end = foreshortened(glm_lerp(from, to, (float)i / (float)count), end_divisor, start_divisor);
        dash = (crt_dash){{dash.ends[1], point_along(line, i < count ? end : span.to)},
                          line->brightness * clearness(lens, glm_lerp(start_depth, end_depth, middle))};
        view->out_of_memory |= !crt_array_push(&view->joining.dashes, dash);
    }
}

static void list_dashes(crt_view *view, const crt_lens *lens) {
    const crt_line_span *spans = view->hiding.spans.items;
    view->joining.dashes.count = 0;
    for (size_t i = 0; i < view->sightings.count; i++) {
        crt_sighting *line = &view->sightings.items[i];
        uint32_t span = view->hiding.suspects.items[i].first_span;
        bool is_end_on = span != CRT_NO_SPAN && !glm_vec3_eqv(line->ends[0], line->ends[1]) &&
                         crt_squared_distance(line->seen[0].at, line->seen[1].at) < 1e-10F;
        for (; span != CRT_NO_SPAN && !is_end_on; span = spans[span].next)
            add_dashes(view, lens, line, spans[span]);
    }
}

static bool sight(crt_view *view, const crt_model *model, const crt_lens *lens) {
    if (!crt_array_reserve(&view->seen, model->vertices.count) ||
        !crt_array_reserve(&view->faces_lens, model->facets.count))
        return false;
    crt_project(lens, model->vertices.items, model->vertices.count, view->seen.items);
    for (size_t i = 0; i < model->facets.count; i++)
        view->faces_lens.items[i] = crt_lens_side(lens, model->facets.items[i].plane) > 0;
    view->sightings.count = 0;
    sight_wires(view, model, lens);
    for (size_t i = 0; i < model->billboards.count; i++)
        sight_billboard(view, lens, &model->billboards.items[i]);
    return true;
}

bool crt_view_draw(crt_view *view, const crt_model *model, const crt_lens *lens, crt_drawing *drawing,
                   crt_error *err) {
    view->out_of_memory = model->out_of_memory;
    if (view->out_of_memory || !sight(view, model, lens) ||
        !crt_hide(&view->hiding, model, view->seen.items, lens, &view->sightings))
        return crt_out_of_memory(err);
    list_dashes(view, lens);
    return (!view->out_of_memory && crt_join(&view->joining, drawing)) || crt_out_of_memory(err);
}
