/* What a document may hold that a beam cannot draw. */
#pragma once

#define CRT_SVG_OMISSIONS(X)                                                                                 \
    X(SCRIPTS, "scripts")                                                                                    \
    X(IMAGES, "images")                                                                                      \
    X(FILTERS, "filters")                                                                                    \
    X(MASKS, "masks")                                                                                        \
    X(MARKERS, "markers")                                                                                    \
    X(PATTERNS, "patterns")                                                                                  \
    X(FOREIGN, "embedded HTML")                                                                              \
    X(TEXT_PATHS, "text on a path")                                                                          \
    X(FLOWED_TEXT, "flowed text")                                                                            \
    X(CLIP_SHAPES, "CSS clip shapes")                                                                        \
    X(OFFSET_PATHS, "CSS offset paths")                                                                      \
    X(EVENTS, "animations that wait for events")                                                             \
    X(ANIMATED_NAMES, "animated classes, links and custom properties")                                       \
    X(EXTERNAL, "other files")                                                                               \
    X(BROKEN_PATHS, "path data after an error")

#define CRT_AS_OMISSION(name, words) CRT_OMIT_##name,
typedef enum crt_svg_omission { CRT_SVG_OMISSIONS(CRT_AS_OMISSION) CRT_OMISSION_COUNT } crt_svg_omission;
