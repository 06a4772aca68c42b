/* Properties, and the one form that all their values take. */
#pragma once

#include "generator/svg/budget.h"

/* Name in code, name in a document, syntax, initial value. The inherited ones come first. */
#define CRT_SVG_PROPERTIES(X)                                                                                \
    X(FILL, "fill", paint, "black")                                                                          \
    X(FILL_OPACITY, "fill-opacity", fraction, "1")                                                           \
    X(FILL_RULE, "fill-rule", rule, "nonzero")                                                               \
    X(STROKE, "stroke", paint, "none")                                                                       \
    X(STROKE_OPACITY, "stroke-opacity", fraction, "1")                                                       \
    X(STROKE_WIDTH, "stroke-width", size, "1")                                                               \
    X(LINECAP, "stroke-linecap", linecap, "butt")                                                            \
    X(DASHARRAY, "stroke-dasharray", dashes, "none")                                                         \
    X(DASHOFFSET, "stroke-dashoffset", length, "0")                                                          \
    X(COLOR, "color", paint, "black")                                                                        \
    X(CLIP_RULE, "clip-rule", rule, "nonzero")                                                               \
    X(VISIBILITY, "visibility", visibility, "visible")                                                       \
    X(FONT_SIZE, "font-size", font_size, "16")                                                               \
    X(TEXT_ANCHOR, "text-anchor", anchor, "start")                                                           \
    X(LETTER_SPACING, "letter-spacing", spacing, "0")                                                        \
    X(BASELINE, "dominant-baseline", baseline, "auto")                                                       \
    X(DISPLAY, "display", display, "inline")                                                                 \
    X(OPACITY, "opacity", fraction, "1")                                                                     \
    X(OVERFLOW, "overflow", overflow, "hidden")                                                              \
    X(CLIP_PATH, "clip-path", link, "none")                                                                  \
    X(TRANSFORM, "transform", transform, "none")                                                             \
    X(TRANSLATE, "translate", translate, "none")                                                             \
    X(ROTATE, "rotate", rotate, "none")                                                                      \
    X(SCALE, "scale", scale, "none")                                                                         \
    X(ORIGIN, "transform-origin", origin, "0 0")                                                             \
    X(BOX, "transform-box", box, "view-box")                                                                 \
    X(LEFT, "x", length, "0")                                                                                \
    X(TOP, "y", length, "0")                                                                                 \
    X(WIDTH, "width", size_or_auto, "auto")                                                                  \
    X(HEIGHT, "height", size_or_auto, "auto")                                                                \
    X(CX, "cx", length, "0")                                                                                 \
    X(CY, "cy", length, "0")                                                                                 \
    X(R, "r", size, "0")                                                                                     \
    X(RX, "rx", size_or_auto, "auto")                                                                        \
    X(RY, "ry", size_or_auto, "auto")                                                                        \
    X(D, "d", path, "none")                                                                                  \
    /* Attributes only. */                                                                                   \
    X(X1, "x1", length, "0")                                                                                 \
    X(Y1, "y1", length, "0")                                                                                 \
    X(X2, "x2", length, "0")                                                                                 \
    X(Y2, "y2", length, "0")                                                                                 \
    X(POINTS, "points", numbers, "")                                                                         \
    X(PATH_LENGTH, "pathLength", numbers, "")                                                                \
    X(VIEW_BOX, "viewBox", numbers, "")                                                                      \
    X(ASPECT, "preserveAspectRatio", aspect, "xMidYMid")                                                     \
    X(TEXT_X, "x", lengths, "")                                                                              \
    X(TEXT_Y, "y", lengths, "")                                                                              \
    X(TEXT_DX, "dx", lengths, "")                                                                            \
    X(TEXT_DY, "dy", lengths, "")                                                                            \
    X(TEXT_ROTATE, "rotate", lengths, "")                                                                    \
    X(MOTION, " ", transform, "none") /* What animateMotion sets. */                                         \
    /* Read only to name them as omissions. */                                                               \
    X(FILTER, "filter", link, "none")                                                                        \
    X(MASK, "mask", link, "none")                                                                            \
    X(MARKER, "marker", link, "none")                                                                        \
    X(MARKER_START, "marker-start", link, "none")                                                            \
    X(MARKER_MID, "marker-mid", link, "none")                                                                \
    X(MARKER_END, "marker-end", link, "none")                                                                \
    X(OFFSET_PATH, "offset-path", link, "none")

#define CRT_AS_PROPERTY(name, ...) CRT_SVG_##name,
typedef enum crt_svg_property {
    CRT_SVG_PROPERTIES(CRT_AS_PROPERTY)
    /* These have no crt_svg_value. */
    CRT_SVG_ANIMATION_DURATION,
    CRT_SVG_ANIMATION_EASING,
    CRT_SVG_ANIMATION_DELAY,
    CRT_SVG_ANIMATION_ITERATIONS,
    CRT_SVG_ANIMATION_DIRECTION,
    CRT_SVG_ANIMATION_FILL,
    CRT_SVG_ANIMATION_PLAY_STATE,
    CRT_SVG_ANIMATION_NAME,
    CRT_SVG_ANIMATION_COMPOSITION,
    CRT_SVG_ANIMATION,
    CRT_SVG_CUSTOM,
    CRT_SVG_NO_PROPERTY,

    CRT_SVG_INHERITED_COUNT = CRT_SVG_DISPLAY,
    CRT_SVG_DRAWN_COUNT = CRT_SVG_FILTER,
    CRT_SVG_VALUED_COUNT = CRT_SVG_ANIMATION_DURATION,
    CRT_SVG_CASCADED_COUNT = CRT_SVG_ANIMATION
} crt_svg_property;

/* The keywords that make a difference to a drawing, in the order of CRT_CSS_KEYWORDS. */
#define CRT_CSS_KEYWORDS                                                                                     \
    "inherit none auto currentcolor evenodd butt visible middle end central hanging text-before-edge "       \
    "text-after-edge fill-box content-box view-box"
typedef enum crt_css_keyword {
    CRT_CSS_NUMERIC,
    CRT_CSS_INHERIT,
    CRT_CSS_NONE,
    CRT_CSS_AUTO,
    CRT_CSS_CURRENT_COLOR,
    CRT_CSS_EVENODD,
    CRT_CSS_BUTT,
    CRT_CSS_VISIBLE,
    CRT_CSS_MIDDLE,
    CRT_CSS_END,
    CRT_CSS_CENTRAL,
    CRT_CSS_HANGING,
    CRT_CSS_BEFORE_EDGE,
    CRT_CSS_AFTER_EDGE,
    CRT_CSS_FILL_BOX,
    CRT_CSS_CONTENT_BOX,
    CRT_CSS_VIEW_BOX,
    CRT_CSS_LINK, /* The form is what url() held. */
    CRT_CSS_OTHER
} crt_css_keyword;

/* A keyword, or numbers. Values of the same form and count interpolate number by number.
 * - A length is two numbers: user units, and a fraction of whatever percentages refer to.
 * - A paint is its alpha, and then its red, green and blue, each times the alpha.
 * - A path's form is its commands, all absolute.
 * - A transform's form is its functions (transform.h). */
typedef struct crt_svg_value {
    crt_css_keyword keyword;
    uint32_t count;
    const char *form;
    const double *numbers;
} crt_svg_value;

/* The length at `index` of a list, or 0 for a keyword. */
static inline double crt_svg_length(const crt_svg_value *value, size_t index, double whole) {
    return 2 * index < value->count ? value->numbers[2 * index] + value->numbers[2 * index + 1] * whole : 0;
}

static inline bool crt_svg_is_transform(crt_svg_property property) {
    return (property >= CRT_SVG_TRANSFORM && property <= CRT_SVG_SCALE) || property == CRT_SVG_MOTION;
}

bool crt_svg_values_alike(const crt_svg_value *a, const crt_svg_value *b);

/* a * a_weight + b * b_weight, or b unless they are alike. */
const crt_svg_value *crt_svg_value_sum(crt_arena *arena, const crt_svg_value *a, double a_weight,
                                       const crt_svg_value *b, double b_weight);

/* b on top of a, as an additive animation puts it. */
const crt_svg_value *crt_svg_value_add(crt_arena *arena, crt_svg_property property, const crt_svg_value *a,
                                       const crt_svg_value *b);

/* From a at 0 to b at 1, switching half way if they cannot be interpolated. */
const crt_svg_value *crt_svg_value_mix(crt_arena *arena, crt_svg_property property, const crt_svg_value *a,
                                       const crt_svg_value *b, double progress);
