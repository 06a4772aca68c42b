/* What is kept of a document: the elements that can be drawn, with `use` expanded and the cascade done. */
#pragma once

#include "generator/svg/sheet.h"

typedef struct crt_svg_setting {
    crt_svg_property property;
    const crt_svg_value *value;
} crt_svg_setting;

typedef struct crt_svg_node {
    crt_svg_tag tag;
    bool moves;         /* It must be drawn afresh at each instant, and so must all that it holds. */
    bool holds_motion;  /* It or something in it moves. */
    bool fits_each_box; /* A clip path in objectBoundingBox units. */
    size_t setting_count;
    const crt_svg_setting *settings;
    crt_animations animations;
    uint64_t locked;
    crt_span characters; /* Of a run of text, with white space collapsed. */
    struct crt_svg_node *first_child, *next, *clip;

    crt_bounds bounds; /* Found at most once an instant. */
    uint64_t bounds_instant;
} crt_svg_node;

static inline bool crt_svg_is_shape(crt_svg_tag tag) {
    return tag <= CRT_TAG_POLYGON;
}

/* NULL if the root is not displayed. */
crt_svg_node *crt_svg_build_tree(crt_css_reader *reader, crt_timeline *timeline);
