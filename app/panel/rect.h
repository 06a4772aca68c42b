/* Rectangles, measured from the top left. */
#pragma once

#include <stdbool.h>

typedef struct crt_rect {
    float x, y, width, height;
} crt_rect;

static inline float crt_rect_right(crt_rect rect) {
    return rect.x + rect.width;
}

static inline float crt_rect_bottom(crt_rect rect) {
    return rect.y + rect.height;
}

static inline float crt_rect_mid_x(crt_rect rect) {
    return rect.x + rect.width / 2;
}

static inline float crt_rect_mid_y(crt_rect rect) {
    return rect.y + rect.height / 2;
}

static inline crt_rect crt_rect_around(float x, float y, float width, float height) {
    return (crt_rect){x - width / 2, y - height / 2, width, height};
}

/* A negative margin shrinks it. */
static inline crt_rect crt_rect_grown(crt_rect rect, float margin) {
    return (crt_rect){rect.x - margin, rect.y - margin, rect.width + 2 * margin, rect.height + 2 * margin};
}

static inline crt_rect crt_rect_moved(crt_rect rect, float right, float down) {
    return (crt_rect){rect.x + right, rect.y + down, rect.width, rect.height};
}

static inline crt_rect crt_rect_scaled(crt_rect rect, float factor) {
    return (crt_rect){rect.x * factor, rect.y * factor, rect.width * factor, rect.height * factor};
}

static inline bool crt_rect_holds(crt_rect rect, float x, float y) {
    return x >= rect.x && x < crt_rect_right(rect) && y >= rect.y && y < crt_rect_bottom(rect);
}

static inline bool crt_rects_overlap(crt_rect a, crt_rect b) {
    return a.x < crt_rect_right(b) && b.x < crt_rect_right(a) && a.y < crt_rect_bottom(b) &&
           b.y < crt_rect_bottom(a);
}
