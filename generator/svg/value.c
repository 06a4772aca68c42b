#include "generator/svg/value.h"

#include "generator/svg/transform.h"

#include <string.h>

bool crt_svg_values_alike(const crt_svg_value *a, const crt_svg_value *b) {
    return !a->keyword && !b->keyword && a->count == b->count && strcmp(a->form, b->form) == 0;
}

/* Each list repeats as often as `count` needs. */
static const crt_svg_value *weigh(crt_arena *arena, const crt_svg_value *a, double a_weight,
                                  const crt_svg_value *b, double b_weight, size_t count) {
    crt_budget_spend(arena->budget, count, "animations");
    double *numbers = crt_arena_array(arena, double, count);
    for (size_t i = 0, in_a = 0, in_b = 0; i < count; i++) {
        numbers[i] = a->numbers[in_a] * a_weight + b->numbers[in_b] * b_weight;
        in_a = in_a + 1 < a->count ? in_a + 1 : 0;
        in_b = in_b + 1 < b->count ? in_b + 1 : 0;
    }
    return crt_arena_new(arena, crt_svg_value, .count = (uint32_t)count, .form = a->form, .numbers = numbers);
}

const crt_svg_value *crt_svg_value_sum(crt_arena *arena, const crt_svg_value *a, double a_weight,
                                       const crt_svg_value *b, double b_weight) {
    return crt_svg_values_alike(a, b) ? weigh(arena, a, a_weight, b, b_weight, a->count) : b;
}

const crt_svg_value *crt_svg_value_add(crt_arena *arena, crt_svg_property property, const crt_svg_value *a,
                                       const crt_svg_value *b) {
    return crt_svg_is_transform(property) ? crt_transform_join(arena, a, b)
                                          : crt_svg_value_sum(arena, a, 1, b, 1);
}

static size_t least_common_multiple(size_t a, size_t b) {
    size_t multiple = a;
    while (multiple % b)
        multiple += a;
    return multiple;
}

/* What switches between shown and hidden is shown for all the time between. */
static bool stays_shown(crt_svg_property property, const crt_svg_value *value) {
    return (property == CRT_SVG_VISIBILITY && value->keyword == CRT_CSS_VISIBLE) ||
           (property == CRT_SVG_DISPLAY && value->keyword != CRT_CSS_NONE);
}

const crt_svg_value *crt_svg_value_mix(crt_arena *arena, crt_svg_property property, const crt_svg_value *a,
                                       const crt_svg_value *b, double progress) {
    const crt_svg_value *nearer = progress < 0.5 ? a : b;
    if (progress == 0 || progress == 1)
        return nearer;
    if (crt_svg_is_transform(property)) {
        const crt_svg_value *mixed = crt_transform_mix(arena, a, b, progress);
        return mixed ? mixed : nearer;
    }
    if (crt_svg_values_alike(a, b))
        return weigh(arena, a, 1 - progress, b, progress, a->count);
    if (property == CRT_SVG_DASHARRAY && a->count && b->count)
        return weigh(arena, a, 1 - progress, b, progress, least_common_multiple(a->count, b->count));
    if (progress > 0 && progress < 1 && stays_shown(property, a) != stays_shown(property, b))
        return stays_shown(property, a) ? a : b;
    return nearer;
}
