#include "generator/svg/animation.h"

#include "base/numeric.h"
#include "generator/svg/transform.h"

#include <stdlib.h>

/* An animation that has an effect now. */
typedef struct playing {
    const crt_animation *animation;
    double precedence;
    double iteration, progress;
    bool before;
} playing;

/* Web Animations' timing model. An animation that ends on a whole iteration rests at the end of that one. */
static void set_progress(playing *now, double iterations_done, bool waiting, bool ended) {
    if (!isfinite(iterations_done))
        iterations_done = 1;
    if (fabs(iterations_done - rint(iterations_done)) < 1e-10)
        iterations_done = rint(iterations_done);
    now->iteration = floor(iterations_done);
    if (ended && now->iteration == iterations_done && iterations_done > 0)
        now->iteration--;
    now->progress = iterations_done - now->iteration;
    unsigned direction = now->animation->direction;
    bool reversed =
        (direction & CRT_REVERSES) != ((direction & CRT_ALTERNATES) && fmod(now->iteration, 2) != 0);
    if (reversed)
        now->progress = 1 - now->progress;
    now->before = reversed ? ended : waiting;
}

static bool time_css(playing *now, double time_s) {
    const crt_animation *animation = now->animation;
    double elapsed_s = (animation->paused ? 0 : time_s) - animation->delay_s;
    bool waiting = elapsed_s < 0;
    bool ended = !waiting && !(elapsed_s < animation->duration_s * animation->iterations);
    set_progress(now,
                 waiting ? 0
                 : ended ? animation->iterations
                         : elapsed_s / animation->duration_s,
                 waiting, ended);
    now->precedence = INFINITY;
    return waiting ? animation->fill & CRT_FILLS_BACKWARDS : !ended || animation->fill & CRT_FILLS_FORWARDS;
}

static bool time_smil(playing *now, double time_s) {
    const crt_timed *timed = now->animation->timed;
    if (!timed->has_begun)
        return false;
    double elapsed_us = crt_microseconds(time_s) - timed->latest.begin_us;
    double active_us = fmin(timed->latest.end_us - timed->latest.begin_us, timed->repeating_us);
    bool ended = elapsed_us >= active_us;
    set_progress(now, fmin(elapsed_us, active_us) / timed->duration_us, false, ended);
    now->precedence = timed->latest.begin_us;
    return !ended || now->animation->fill & CRT_FILLS_FORWARDS;
}

static int by_precedence(const void *first, const void *second) {
    const playing *a = first, *b = second;
    if (a->precedence != b->precedence)
        return a->precedence < b->precedence ? -1 : 1;
    return CRT_ORDER_OF(a->animation, b->animation);
}

typedef struct surroundings {
    crt_arena *arena;
    const crt_svg_value *underneath, *inherited;
} surroundings;

static const crt_svg_value *value_of(const crt_animation *animation, const crt_keyframe_track *track,
                                     size_t index, const surroundings *around) {
    const crt_keyframe *keyframe = &track->keyframes.items[index];
    if (!keyframe->value) { /* animateTransform starts from zero unless its own function is underneath. */
        const crt_svg_value *to = track->keyframes.items[1].value;
        bool is_zero = animation->timed && track->property == CRT_SVG_TRANSFORM &&
                       !crt_svg_values_alike(around->underneath, to);
        return is_zero ? crt_svg_value_sum(around->arena, to, 0, to, 0) : around->underneath;
    }
    const crt_svg_value *value =
        keyframe->value->keyword == CRT_CSS_INHERIT ? around->inherited : keyframe->value;
    bool adds = (keyframe->composition ? keyframe->composition : animation->composition) == CRT_COMPOSE_ADD;
    return adds ? crt_svg_value_add(around->arena, track->property, around->underneath, value) : value;
}

/* `property` says how values interpolate. */
static const crt_svg_value *sample(const playing *now, const crt_keyframe_track *track,
                                   crt_svg_property property, const surroundings *around) {
    const crt_keyframe *keyframes = track->keyframes.items;
    size_t low = 0, high = track->keyframes.count - 1;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(keyframes[middle].offset <= now->progress + 1e-12 ? &low : &high) = middle;
    }
    double span = keyframes[high].offset - keyframes[low].offset;
    double progress = span > 0 ? fmax(now->progress - keyframes[low].offset, 0) / span : 1;
    progress = crt_ease(keyframes[low].easing ? keyframes[low].easing : now->animation->easing, progress,
                        now->before);
    return crt_svg_value_mix(around->arena, property, value_of(now->animation, track, low, around),
                             value_of(now->animation, track, high, around), progress);
}

static const crt_svg_value *move_along(const playing *now, const crt_keyframe_track *track,
                                       const surroundings *around) {
    const crt_animation *animation = now->animation;
    crt_xy heading,
        at = crt_outline_at(animation->route, sample(now, track, CRT_SVG_PATH_LENGTH, around)->numbers[0],
                            &heading);
    crt_xy end = animation->route->vertices.items[animation->route->vertices.count - 1].at;
    double laps = animation->accumulates ? now->iteration : 0;
    double *numbers = crt_arena_array(around->arena, double, (size_t)2 * CRT_TRANSFORM_NUMBERS);
    numbers[0] = at.x + laps * end.x;
    numbers[2] = at.y + laps * end.y;
    numbers[CRT_TRANSFORM_NUMBERS] =
        animation->turn_degrees + (animation->follows_route ? crt_degrees(atan2(heading.y, heading.x)) : 0);
    static const char form[] = {CRT_TRANSLATE, CRT_ROTATE_ABOUT, '\0'};
    return crt_arena_new(around->arena, crt_svg_value, .count = 2 * CRT_TRANSFORM_NUMBERS, .form = form,
                         .numbers = numbers);
}

static const crt_svg_value *play(const playing *now, const crt_keyframe_track *track,
                                 const surroundings *around) {
    const crt_animation *animation = now->animation;
    const crt_svg_value *value =
        animation->route ? move_along(now, track, around) : sample(now, track, track->property, around);
    if (animation->accumulates && !animation->route)
        value =
            crt_svg_value_sum(around->arena, value_of(animation, track, track->keyframes.count - 1, around),
                              now->iteration, value, 1);
    return animation->additive ? crt_svg_value_add(around->arena, track->property, around->underneath, value)
                               : value;
}

void crt_animations_apply(crt_arena *arena, const crt_animations *animations, double time_s, uint64_t locked,
                          const crt_svg_value *const *inherited, const crt_svg_value **values) {
    crt_budget_spend(arena->budget, 20 * animations->count, "animations");
    playing *all = crt_arena_array(arena, playing, animations->count);
    size_t count = 0;
    for (size_t i = 0; i < animations->count; i++) {
        all[count].animation = &animations->items[i];
        count += (animations->items[i].timed ? time_smil : time_css)(&all[count], time_s);
    }
    qsort(all, count, sizeof *all, by_precedence);
    for (const playing *now = all; now < all + count; now++) {
        for (const crt_keyframe_track *track = now->animation->tracks; track; track = track->next) {
            crt_svg_property property = track->property;
            crt_budget_spend(arena->budget, 20, "animations");
            if (!(locked >> property & 1))
                values[property] =
                    play(now, track, &(surroundings){arena, values[property], inherited[property]});
        }
    }
}
