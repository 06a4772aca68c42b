#include "generator/solid/projection.h"

#include "base/numeric.h"

#include <cglm/cglm.h>

/* Across, up and ahead of the lens; the first two magnified. */
static inline void place_before(const crt_lens *lens, const vec3 point, vec3 before) {
    vec3 offset = {point[0] - lens->place[0], point[1] - lens->place[1], point[2] - lens->place[2]};
    before[0] = lens->magnification * crt_dot3(offset, lens->right);
    before[1] = lens->magnification * crt_dot3(offset, lens->up);
    before[2] = crt_dot3(offset, lens->ahead);
}

/* How far inside one plane of the frustum a point lies. The near plane is the first. */
static inline float margin(const crt_lens *lens, const vec3 before, int plane) {
    if (plane == 0)
        return before[2] - lens->near;
    float offset = before[(plane - 1) / 2];
    return crt_lens_divisor(lens, before[2]) + (plane % 2 ? offset : -offset);
}

static inline crt_projected see(const crt_lens *lens, const vec3 before) {
    float scale = 1 / crt_lens_divisor(lens, CRT_MAX(before[2], lens->near));
    crt_projected seen = {{before[0] * scale, before[1] * scale}, before[2], 0};
    for (int plane = 0; plane < CRT_FRUSTUM_PLANES; plane++)
        seen.outside |= (uint32_t)(margin(lens, before, plane) < 0) << plane;
    return seen;
}

void crt_project(const crt_lens *lens, vec3 *points, size_t count, crt_projected *seen) {
    const crt_lens own = *lens; /* So that the stores cannot change it. */
    for (size_t i = 0; i < count; i++) {
        vec3 before;
        place_before(&own, points[i], before);
        seen[i] = see(&own, before);
    }
}

bool crt_clip_sighting(const crt_lens *lens, crt_sighting *sighting) {
    if (sighting->seen[0].outside & sighting->seen[1].outside)
        return false;
    if (!(sighting->seen[0].outside | sighting->seen[1].outside))
        return true;
    vec3 ends[2], before[2];
    for (int end = 0; end < 2; end++) {
        glm_vec3_copy(sighting->ends[end], ends[end]);
        place_before(lens, ends[end], before[end]);
    }
    float kept[2] = {0, 1};
    for (int plane = 0; plane < CRT_FRUSTUM_PLANES; plane++) {
        float from = margin(lens, before[0], plane), to = margin(lens, before[1], plane);
        if (from < 0 && to >= 0)
            kept[0] = CRT_MAX(kept[0], from / (from - to));
        else if (to < 0 && from >= 0)
            kept[1] = CRT_MIN(kept[1], from / (from - to));
    }
    for (int end = 0; end < 2; end++) {
        if (!sighting->seen[end].outside)
            continue;
        vec3 cut;
        glm_vec3_lerp(ends[0], ends[1], kept[end], sighting->ends[end]);
        glm_vec3_lerp(before[0], before[1], kept[end], cut);
        sighting->seen[end] = see(lens, cut);
    }
    return kept[0] < kept[1];
}

typedef struct outline {
    vec3 corners[CRT_MOST_CLIPPED_CORNERS];
    int count;
} outline;

/* Rounding can make a sliver cross a plane more than twice, so the count is checked. */
static outline cut_by(const crt_lens *lens, outline *whole, int plane) {
    outline kept = {.count = 0};
    for (int i = 0; i < whole->count; i++) {
        float *corner = whole->corners[i], *next = whole->corners[(i + 1) % whole->count];
        float from = margin(lens, corner, plane), to = margin(lens, next, plane);
        if (from >= 0 && kept.count < CRT_MOST_CLIPPED_CORNERS)
            glm_vec3_copy(corner, kept.corners[kept.count++]);
        if ((from >= 0) != (to >= 0) && kept.count < CRT_MOST_CLIPPED_CORNERS)
            glm_vec3_lerp(corner, next, from / (from - to), kept.corners[kept.count++]);
    }
    return kept;
}

int crt_clip_facet(const crt_lens *lens, const crt_model *model, const crt_facet *facet,
                   crt_projected seen[CRT_MOST_CLIPPED_CORNERS]) {
    outline shape = {.count = facet->corners[3] == facet->corners[2] ? 3 : 4};
    for (int i = 0; i < shape.count; i++)
        place_before(lens, model->vertices.items[facet->corners[i]], shape.corners[i]);
    for (int plane = 0; plane < CRT_FRUSTUM_PLANES; plane++)
        shape = cut_by(lens, &shape, plane);
    for (int i = 0; i < shape.count; i++)
        seen[i] = see(lens, shape.corners[i]);
    return shape.count;
}
