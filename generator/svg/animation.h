/* Animations, from CSS or SMIL: both are keyframes played over iterations, and differ in when they run. */
#pragma once

#include "generator/svg/easing.h"
#include "generator/svg/outline.h"
#include "generator/svg/timeline.h"

typedef enum crt_composition {
    CRT_COMPOSE_AS_ANIMATION,
    CRT_COMPOSE_REPLACE,
    CRT_COMPOSE_ADD
} crt_composition;

typedef struct crt_keyframe {
    double offset;
    const crt_svg_value *value; /* NULL for the value underneath. */
    const crt_easing *easing;   /* Up to the next keyframe; NULL for the animation's own. */
    crt_composition composition;
} crt_keyframe;

/* Two or more keyframes of one property, in order from offset 0 to 1. */
typedef struct crt_keyframe_track {
    crt_svg_property property;
    CRT_ARRAY(crt_keyframe) keyframes;
    const struct crt_keyframe_track *next;
} crt_keyframe_track;

/* The flags are in the order of animation-direction's and animation-fill-mode's keywords. */
enum { CRT_REVERSES = 1, CRT_ALTERNATES = 2, CRT_FILLS_FORWARDS = 1, CRT_FILLS_BACKWARDS = 2 };

typedef struct crt_animation {
    const crt_keyframe_track *tracks;
    const crt_easing *easing;
    crt_composition composition;
    unsigned direction, fill;

    double delay_s, duration_s, iterations; /* CSS. */
    bool paused;

    const crt_timed *timed; /* SMIL, or NULL. */
    bool additive, accumulates;

    const crt_outline *route; /* For animateMotion, whose keyframes are distances along it. */
    bool follows_route;
    double turn_degrees;
} crt_animation;

/* An element's animations, CSS ones in their order of precedence. */
typedef CRT_ARRAY(crt_animation) crt_animations;

/* Changes `values` to those at `time_s`, which the timeline of any SMIL animation must have reached.
 * `locked` has a bit for each property that is !important. */
void crt_animations_apply(crt_arena *arena, const crt_animations *animations, double time_s, uint64_t locked,
                          const crt_svg_value *const *inherited, const crt_svg_value **values);
