/* SMIL's animation elements. */
#pragma once

#include "generator/svg/animation.h"

typedef struct crt_smil_source {
    crt_xml_element *element;
    crt_timed *timed;
    bool was_read;
    crt_animation animation;      /* Without tracks if it has no effect. */
    struct crt_smil_source *next; /* Of the same target, in document order. */
} crt_smil_source;

/* Times every animation element, and lists it on its target. */
void crt_smil_schedule(crt_markup *markup, crt_timeline *timeline);

/* Reads its values, the first time that a target needs them. NULL if it has no effect. */
const crt_animation *crt_smil_animation(crt_css_reader *reader, crt_smil_source *source, crt_svg_tag target);
