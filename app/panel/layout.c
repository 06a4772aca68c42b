#include "app/panel/layout.h"

#include "base/numeric.h"

/* The controls come in two blocks of one size: stacked beside the tube, or side by side under it. */
static const float BLOCK_WIDTH = 452, BLOCK_HEIGHT = 329, GAP = 6, GUTTER = 12, MARGIN = 18, CASE = 7;
static const float DISPLAY_HEIGHT = 96, MODE_HEIGHT = 61, TIME_BASE_WIDTH = 262;
static const float HEADER_HEIGHT = 26, READOUTS_HEIGHT = 58, TRANSPORT_HEIGHT = 60, SECOND_ROW = 30;
static const float WIDE[2] = {1020, 700}, MOST_WIDE[2] = {1250, 765};
static const float ROOMY_WIDTH = 1120; /* Past this the controls spread out too. */
static const float TALL[2] = {946, 1100}, MOST_TALL[2] = {1010, 1300};
static const float NARROWEST_SCREEN = 1.15F, WIDEST_SCREEN = 1.55F, LEAST_BARE[2] = {640, 570};
static const float STRIP_HEIGHT = 166, LEAST_WITH_STRIP[2] = {800, 600}, STRIP_GROWS_FROM = 720;

static crt_rect cut_top(crt_rect *rest, float height, float gap) {
    crt_rect part = {rest->x, rest->y, rest->width, height};
    rest->y += height + gap;
    rest->height -= height + gap;
    return part;
}

static crt_rect cut_left(crt_rect *rest, float width, float gap) {
    crt_rect part = {rest->x, rest->y, width, rest->height};
    rest->x += width + gap;
    rest->width -= width + gap;
    return part;
}

static void place_controls(crt_layout *layout, bool wide) {
    crt_rect lower = layout->controls;
    crt_rect upper = wide ? cut_top(&lower, (lower.height - GAP) / 2, GAP)
                          : cut_left(&lower, (lower.width - GAP) / 2, GAP);
    float stretch = upper.height / BLOCK_HEIGHT;
    layout->display = cut_top(&upper, DISPLAY_HEIGHT * stretch, GAP);
    layout->time_base = cut_left(&upper, TIME_BASE_WIDTH * upper.width / BLOCK_WIDTH, GAP);
    layout->trigger = upper;
    layout->mode = cut_top(&lower, MODE_HEIGHT * stretch, GAP);
    layout->channel[0] = cut_left(&lower, (lower.width - GAP) / 2, GAP);
    layout->channel[1] = lower;
}

/* Height that would leave the tube too narrow goes to the parts round it. */
static void place_tube(crt_layout *layout, crt_rect column) {
    float width = column.width - 2 * CRT_BEZEL;
    float room = column.height - HEADER_HEIGHT - READOUTS_HEIGHT - TRANSPORT_HEIGHT - 2 * CRT_BEZEL - 4 * GAP;
    float height = CRT_MIN(room, width / NARROWEST_SCREEN), spare = room - height;
    float second_row = spare >= SECOND_ROW ? SECOND_ROW : 0, share = (spare - second_row) / 6;
    layout->header = cut_top(&column, HEADER_HEIGHT + share, GAP + share);
    crt_rect bezel = cut_top(&column, height + 2 * CRT_BEZEL, 1.8F * GAP + share);
    layout->screen = crt_rect_around(crt_rect_mid_x(bezel), crt_rect_mid_y(bezel),
                                     CRT_MIN(width, WIDEST_SCREEN * height), height);
    layout->readouts = cut_top(&column, READOUTS_HEIGHT + share, 1.2F * GAP + share);
    layout->transport = column;
}

static float scale_to_fit(crt_size size, const float least[2]) {
    return CRT_MIN((float)size.width_px / least[0], (float)size.height_px / least[1]);
}

static crt_rect on_pixels(crt_rect rect, float scale) {
    return (crt_rect){roundf(rect.x * scale) / scale, roundf(rect.y * scale) / scale,
                      roundf(rect.width * scale) / scale, roundf(rect.height * scale) / scale};
}

crt_layout crt_layout_for(crt_size size, float density, bool face_shown) {
    bool wide = scale_to_fit(size, WIDE) >= scale_to_fit(size, TALL);
    float scale = scale_to_fit(size, wide ? WIDE : TALL);
    if (!face_shown)
        scale = CRT_MAX(scale, CRT_MIN(density, scale_to_fit(size, LEAST_BARE)));
    crt_rect window = {0, 0, (float)size.width_px / scale, (float)size.height_px / scale};
    crt_layout layout = {.scale = scale, .window = window, .screen = window};
    if (!face_shown)
        return layout;

    const float *most = wide ? MOST_WIDE : MOST_TALL;
    crt_rect whole = crt_rect_around(window.width / 2, window.height / 2, CRT_MIN(window.width, most[0]),
                                     CRT_MIN(window.height, most[1]));
    layout.face = crt_rect_grown(whole, -CASE);
    crt_rect rest = crt_rect_grown(whole, -MARGIN);
    float controls_width = CRT_MAX(BLOCK_WIDTH, BLOCK_WIDTH + 0.7F * (whole.width - ROOMY_WIDTH));
    place_tube(&layout, wide ? cut_left(&rest, rest.width - controls_width - GUTTER, GUTTER)
                             : cut_top(&rest, rest.height - BLOCK_HEIGHT - GUTTER, GUTTER));
    layout.screen = on_pixels(layout.screen, scale);
    layout.controls = rest;
    place_controls(&layout, wide);
    return layout;
}

void crt_layout_open_up(crt_layout *layout) {
    crt_rect lower = layout->readouts;
    float top = layout->screen.y - CRT_BEZEL;
    crt_rect whole = {lower.x, top, lower.width, crt_rect_bottom(lower) - top};
    layout->screen = on_pixels(crt_rect_grown(whole, -CRT_THIN_BEZEL), layout->scale);
}

crt_strip crt_strip_for(crt_size size, float density) {
    float height_px = (float)size.height_px;
    float scale = fminf(scale_to_fit(size, LEAST_WITH_STRIP), fmaxf(density, height_px / STRIP_GROWS_FROM));
    float top_px = ceilf(height_px - STRIP_HEIGHT * scale);
    return (crt_strip){scale,
                       {0, top_px / scale, (float)size.width_px / scale, (height_px - top_px) / scale},
                       {size.width_px, (int)top_px}};
}
