#include "app/measure/compare_picture.h"

#include "app/shared/image_file.h"
#include "base/numeric.h"
#include "generator/stroke_font.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    SIDE = CRT_COMPARE_PICTURE_SIDE,
    PANEL_COUNT = 3,
    MARGIN = 24,
    HEADER = 60,
    FOOTER = 100,
    WIDTH = PANEL_COUNT * (SIDE + MARGIN) + MARGIN,
    HEIGHT = HEADER + SIDE + FOOTER,
    DIVISIONS = 9, /* Of a quarter of full scale each, as the exposure reaches an eighth beyond it. */
    TITLE_PX = 26,
    NOTE_PX = 21,
};

typedef struct colour {
    float rgb[3]; /* sRGB, 0 to 255. */
} colour;

static const colour page = {{22, 25, 29}}, glass = {{6, 10, 11}}, rule = {{30, 41, 43}},
                    ink = {{222, 228, 232}}, faint_ink = {{146, 156, 164}}, green = {{90, 255, 150}},
                    red = {{255, 105, 97}}, blue = {{70, 170, 255}}, orange = {{255, 160, 50}},
                    grey = {{92, 102, 106}};

typedef uint8_t pixel[4];

static void paint(pixel *pixels, int column, int row, colour tint, double opacity) {
    if (column < 0 || column >= WIDTH || row < 0 || row >= HEIGHT)
        return;
    uint8_t *rgb = pixels[row * WIDTH + column];
    for (int i = 0; i < 3; i++)
        rgb[i] = (uint8_t)lround(rgb[i] + (tint.rgb[i] - (float)rgb[i]) * opacity);
}

static void paint_line(pixel *pixels, crt_point from, crt_point to, colour tint) {
    float across = to.x - from.x, down = to.y - from.y,
          squared = fmaxf(crt_squared_distance(from, to), 1e-6F);
    for (int row = (int)fminf(from.y, to.y) - 2; row <= (int)fmaxf(from.y, to.y) + 2; row++)
        for (int column = (int)fminf(from.x, to.x) - 2; column <= (int)fmaxf(from.x, to.x) + 2; column++) {
            float x = (float)column - from.x, y = (float)row - from.y;
            float along = CRT_CLAMP((x * across + y * down) / squared, 0, 1);
            paint(pixels, column, row, tint,
                  CRT_CLAMP(1.2F - hypotf(x - along * across, y - along * down), 0, 1));
        }
}

/* Returns the column after the text. */
static int paint_text(pixel *pixels, const char *text, int left, int baseline, float size_px, colour tint) {
    crt_drawing drawing = {0};
    float width = crt_stroke_text(&drawing, text, (crt_point){0, 0});
    crt_point *points = drawing.points.items;
    for (size_t i = 0; i < drawing.points.count; i++)
        points[i] = (crt_point){(float)left + points[i].x * size_px, (float)baseline - points[i].y * size_px};
    for (size_t i = 0; i < drawing.paths.count; i++) {
        const crt_polyline *path = &drawing.paths.items[i];
        for (size_t point = path->first + 1; point < path->first + path->count; point++)
            paint_line(pixels, points[point - 1], points[point], tint);
    }
    crt_drawing_release(&drawing);
    return left + (int)(width * size_px);
}

static int panel_left(int panel) {
    return MARGIN + panel * (SIDE + MARGIN);
}

static bool is_ruled(int place) {
    int from_centre = abs(place - SIDE / 2);
    return from_centre * DIVISIONS % SIDE < DIVISIONS;
}

/* The light of a typical stroke: the geometric mean by light, which bright corners and faint haze move
 * little. */
static double typical_light(const crt_exposure *exposure) {
    double total = 0, logarithms = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        if (exposure->cells[i] > 0) {
            total += exposure->cells[i];
            logarithms += exposure->cells[i] * log(exposure->cells[i]);
        }
    return total > 0 ? exp(logarithms / total) : 1;
}

static double tone(double light) {
    return pow(1 - exp(-1.6 * fmax(light, 0)), 0.7);
}

static void paint_panels(pixel *pixels, const crt_exposure exposures[2]) {
    double scale = 1 / typical_light(&exposures[0]);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            int row = HEADER + SIDE - 1 - y;
            double light[2] = {exposures[0].cells[y * SIDE + x] * scale,
                               exposures[1].cells[y * SIDE + x] * scale};
            for (int panel = 0; panel < PANEL_COUNT; panel++)
                paint(pixels, panel_left(panel) + x, row, is_ruled(x) || is_ruled(y) ? rule : glass, 1);
            for (int side = 0; side < 2; side++) {
                paint(pixels, panel_left(side) + x, row, green, tone(light[side]));
                paint(pixels, panel_left(side) + x, row, ink, tone((light[side] - 1.5) / 8));
            }
            double excess = tone(light[1]) - tone(light[0]);
            paint(pixels, panel_left(2) + x, row, grey, tone(fmin(light[0], light[1])));
            paint(pixels, panel_left(2) + x, row, excess > 0 ? orange : blue, fabs(excess));
        }
}

static void paint_captions(pixel *pixels, const crt_compare_report *report) {
    static const char *const titles[PANEL_COUNT] = {"Reference", "Captured", "Difference"};
    int baseline = HEADER - 18, left = 0;
    for (int panel = 0; panel < PANEL_COUNT; panel++)
        left = paint_text(pixels, titles[panel], panel_left(panel), baseline, TITLE_PX, ink);
    left = paint_text(pixels, "reference only", left + 2 * MARGIN, baseline, NOTE_PX, blue);
    paint_text(pixels, "capture only", left + MARGIN, baseline, NOTE_PX, orange);

    baseline = HEADER + SIDE + 42;
    bool passed = report->failure_count == 0;
    int indent = MARGIN + paint_text(pixels, passed ? "PASS" : "FAIL", MARGIN, baseline, TITLE_PX,
                                     passed ? green : red);
    crt_text line;
    snprintf(line.text, sizeof line.text,
             "RMS distance %.2f%%     Worst distance %.2f%%     Light moved %.2f%%", 100 * report->result.rms,
             100 * report->result.worst, 100 * report->result.light);
    paint_text(pixels, line.text, indent, baseline, NOTE_PX, ink);
    for (int i = 0; i < report->cause_count; i++) {
        snprintf(line.text, sizeof line.text, "%s.", report->failures[i].what);
        if ((float)indent + NOTE_PX * crt_stroke_text_width(line.text) < WIDTH - MARGIN)
            indent = MARGIN + paint_text(pixels, line.text, indent, baseline + 34, NOTE_PX, faint_ink);
    }
}

bool crt_compare_picture_write(const char *path, crt_exposure exposures[2], const crt_compare_report *report,
                               crt_error *err) {
    pixel *pixels = crt_allocate((size_t)WIDTH * HEIGHT, sizeof *pixels, err);
    if (!pixels)
        return false;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        paint(pixels, i % WIDTH, i / WIDTH, page, 1);
    crt_exposure_blur(&exposures[0], 1);
    crt_exposure_blur(&exposures[1], 1);
    paint_panels(pixels, exposures);
    paint_captions(pixels, report);
    bool written = crt_png_write(path, (const uint8_t *)pixels, (crt_size){WIDTH, HEIGHT}, err);
    free(pixels);
    return written;
}
