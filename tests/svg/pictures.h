/* Drawings of small documents, measured in the units of a viewBox of 0 0 100 100. */
#pragma once

#include "generator/svg/svg.h"
#include "tests/support/check.h"

#define ROOT "<svg viewBox='0 0 100 100' fill='none' stroke='red'>"

typedef struct picture {
    double left, top, right, bottom, length;
    double brightest, dimmest;
    crt_point start, end;
    size_t paths;
} picture;

crt_svg *open_text(const char *text);
picture picture_of(crt_svg *svg, double time_s);
picture picture_of_document(const char *text, double time_s);

/* The content goes inside ROOT. */
picture picture_at(const char *content, double time_s);

#define assert_box(shown, want_left, want_top, want_right, want_bottom)                                      \
    do {                                                                                                     \
        picture box = (shown);                                                                               \
        assert_near(box.left, want_left, 0.02);                                                              \
        assert_near(box.top, want_top, 0.02);                                                                \
        assert_near(box.right, want_right, 0.02);                                                            \
        assert_near(box.bottom, want_bottom, 0.02);                                                          \
    } while (0)
