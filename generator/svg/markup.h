/* The XML of a document, as a tree that lasts while the document is being opened. */
#pragma once

#include "generator/svg/names.h"
#include "generator/svg/omission.h"

/* The shapes run from PATH to POLYGON, and the animations from ANIMATE to ANIMATE_MOTION. */
#define CRT_SVG_TAGS(X)                                                                                      \
    X(PATH, "path")                                                                                          \
    X(RECT, "rect")                                                                                          \
    X(CIRCLE, "circle")                                                                                      \
    X(ELLIPSE, "ellipse")                                                                                    \
    X(LINE, "line")                                                                                          \
    X(POLYLINE, "polyline")                                                                                  \
    X(POLYGON, "polygon")                                                                                    \
    X(G, "g")                                                                                                \
    X(A, "a")                                                                                                \
    X(SVG, "svg")                                                                                            \
    X(SWITCH, "switch")                                                                                      \
    X(USE, "use")                                                                                            \
    X(TEXT, "text")                                                                                          \
    X(TSPAN, "tspan")                                                                                        \
    X(SYMBOL, "symbol")                                                                                      \
    X(CLIP_PATH, "clipPath")                                                                                 \
    X(STYLE, "style")                                                                                        \
    X(ANIMATE, "animate")                                                                                    \
    X(SET, "set")                                                                                            \
    X(ANIMATE_TRANSFORM, "animateTransform")                                                                 \
    X(ANIMATE_MOTION, "animateMotion")                                                                       \
    X(MPATH, "mpath")                                                                                        \
    X(SCRIPT, "script")                                                                                      \
    X(IMAGE, "image")                                                                                        \
    X(PATTERN, "pattern")                                                                                    \
    X(FOREIGN_OBJECT, "foreignObject")                                                                       \
    X(TEXT_PATH, "textPath")                                                                                 \
    X(FLOW_ROOT, "flowRoot")

#define CRT_AS_TAG(name, text) CRT_TAG_##name,
typedef enum crt_svg_tag { CRT_SVG_TAGS(CRT_AS_TAG) CRT_TAG_UNKNOWN, CRT_TAG_CHARACTERS } crt_svg_tag;

typedef struct crt_xml_attribute {
    crt_span name, value;
} crt_xml_attribute;

typedef struct crt_xml_element {
    crt_svg_tag tag;
    crt_span name, id, classes;
    crt_xml_attribute *attributes;
    size_t attribute_count;
    CRT_ARRAY(char) characters; /* Of a run of text, or of a style sheet. */

    struct crt_xml_element *parent, *first_child, *next; /* With runs of text. */
    struct crt_xml_element *previous;                    /* Without them. */
    int place, place_in_type, child_count;               /* Places count from 1. */
    const int *count_of_type;                            /* Among its siblings. */

    /* What later stages work out once and share between the copies that `use` makes. */
    struct crt_css_block *declarations;
    struct crt_smil_source *animations, *as_animation;
    struct crt_svg_node *as_clip;
    bool being_built;
} crt_xml_element;

typedef struct crt_markup {
    crt_arena *arena;
    crt_xml_element *root;
    crt_name_map ids;
    CRT_ARRAY(struct crt_xml_reference { crt_xml_element *element; }) sheets, animations;
    unsigned omissions;
} crt_markup;

/* `markup` starts as {.arena = ...}. */
bool crt_markup_read(crt_markup *markup, crt_span text, crt_error *err);

crt_span crt_xml_get(const crt_xml_element *element, const char *attribute);

/* The element that "#id" names, or NULL. Anything else is noted as another file. */
crt_xml_element *crt_markup_follow(crt_markup *markup, crt_span link);

static inline void crt_markup_omit(crt_markup *markup, crt_svg_omission omission) {
    markup->omissions |= 1U << omission;
}
