#include "generator/figures.h"

#include "base/numeric.h"
#include "generator/stroke_font.h"

#include <string.h>

enum {
    CIRCLE_STEPS = 720,
    HEART_STEPS = 360,
    SPIRAL_STEPS_A_TURN = 144,
    ECG_PIECES = 24,
    ECG_PIECE_STEPS = 32
};

static void add_point(crt_drawing *drawing, bool starts, double x, double y) {
    if (starts)
        crt_drawing_move(drawing, (crt_point){(float)x, (float)y}, 1);
    else
        crt_drawing_line(drawing, (crt_point){(float)x, (float)y});
}

/* Turns are anticlockwise from the top. */
static void add_polar(crt_drawing *drawing, bool starts, double radius, double turns) {
    add_point(drawing, starts, -radius * sin(CRT_TAU * turns), radius * cos(CRT_TAU * turns));
}

/* Every second corner lies at the inner radius. */
static void add_ring(crt_drawing *drawing, int corner_count, double outer, double inner, double turns) {
    for (int i = 0; i <= corner_count; i++) {
        int corner = i % corner_count;
        add_polar(drawing, i == 0, corner % 2 ? inner : outer, turns + (double)corner / corner_count);
    }
}

void crt_figure_circle(const crt_scene_options *options, double time_s, crt_drawing *drawing) {
    (void)options, (void)time_s;
    add_ring(drawing, CIRCLE_STEPS, 1, 1, -0.25);
}

/* It stands on a side. */
void crt_figure_polygon(const crt_scene_options *options, double time_s, crt_drawing *drawing) {
    int count = options->corner_count;
    add_ring(drawing, count, 1, 1, 0.5 + 0.5 / count + options->spin_hz * time_s);
}

void crt_figure_star(const crt_scene_options *options, double time_s, crt_drawing *drawing) {
    const double pentagram_radius = 0.381966;
    add_ring(drawing, 2 * options->corner_count, 1, pentagram_radius, options->spin_hz * time_s);
}

void crt_figure_heart(const crt_scene_options *options, double time_s, crt_drawing *drawing) {
    (void)options, (void)time_s;
    for (int i = 0; i <= HEART_STEPS; i++) {
        double t = CRT_TAU * (i % HEART_STEPS) / HEART_STEPS;
        add_point(drawing, i == 0, pow(sin(t), 3),
                  (2.5 + 13 * cos(t) - 5 * cos(2 * t) - 2 * cos(3 * t) - cos(4 * t)) / 16);
    }
}

void crt_figure_spiral(const crt_scene_options *options, double time_s, crt_drawing *drawing) {
    int steps = (int)(options->spiral_turns * SPIRAL_STEPS_A_TURN);
    for (int i = 0; i <= steps; i++) {
        double out = (double)i / steps;
        add_polar(drawing, i == 0, out, (out - 1) * options->spiral_turns + options->spin_hz * time_s);
    }
}

/* Scales and then shifts the points from `first` on. */
static void place(crt_drawing *drawing, size_t first, double scale, double x, double y) {
    for (size_t i = first; i < drawing->points.count; i++) {
        crt_point *point = &drawing->points.items[i];
        *point = (crt_point){(float)(x + scale * point->x), (float)(y + scale * point->y)};
    }
}

/* Ends each line with a NUL, and returns how many there are. */
static int split_lines(const char *text, crt_text *lines) {
    int count = 1;
    char *end = lines->text;
    for (; *text; text++) {
        bool escaped = strncmp(text, "\\n", 2) == 0, ends = escaped || *text == '\n';
        *end++ = (char)(ends ? '\0' : *text);
        text += escaped;
        count += ends;
    }
    *end = '\0';
    return count;
}

/* Centres the lines on the origin, an em apart, and returns the widest one's width. NULL only measures. */
static double add_lines(crt_drawing *drawing, const char *line, int count) {
    const float half_capital = 0.33F;
    float widest = 0;
    for (int i = 0; i < count; i++, line += strlen(line) + 1) {
        float width = crt_stroke_text_width(line);
        widest = CRT_MAX(widest, width);
        if (drawing)
            crt_stroke_text(drawing, line,
                            (crt_point){-width / 2, (float)(count - 1 - 2 * i) * 0.55F - half_capital});
    }
    return widest;
}

/* Scrolling text is drawn whole, twice over, so that its paths keep their numbers. The tracer clips it. */
void crt_figure_text(const crt_scene_options *options, double time_s, crt_drawing *drawing) {
    crt_text lines;
    int count = split_lines(options->text.text, &lines);
    double width = add_lines(NULL, lines.text, count), height = 1.1 * count + 0.1;
    bool scrolls = options->scroll_speed > 0;
    double size = options->text_size > 0 ? options->text_size : 2 / fmax(height, scrolls ? 3.5 : width);
    double lap = fmax((width + 1.5) * size, 2);
    double centre = scrolls ? width * size / 2 - 1 - fmod(options->scroll_speed * time_s, lap) : 0;
    for (int copy = 0; copy <= scrolls; copy++) {
        size_t first = drawing->points.count;
        add_lines(drawing, lines.text, count);
        place(drawing, first, size, centre + copy * lap, 0);
    }
}

/* A lead II beat as five bumps. The waves before and after the spike close in as the rate rises. */
static double ecg_height(double time_s, double beat_s) {
    static const struct {
        double at_s, width_s, height;
        bool follows_rate;
    } bumps[] = {{-0.17, 0.025, 0.14, true},
                 {-0.028, 0.008, -0.14, false},
                 {0, 0.0105, 1.3, false},
                 {0.03, 0.009, -0.33, false},
                 {0.27, 0.045, 0.32, true}};
    double height = -0.3;
    for (size_t i = 0; i < CRT_COUNT(bumps); i++) {
        double stretch = bumps[i].follows_rate ? sqrt(beat_s) : 1;
        double beats = (time_s - bumps[i].at_s * stretch) / beat_s;
        double widths = (beats - rint(beats)) * beat_s / (bumps[i].width_s * stretch);
        height += fabs(widths) < 5 ? bumps[i].height * exp(-widths * widths / 2) : 0;
    }
    return height;
}

/* A bedside monitor's sweep: a bright head, a fading trail and a gap. The trail is drawn a second time one
 * screen to the right, which shows the part that has wrapped round. Its points keep to fixed times, or the
 * spike would shimmer. */
void crt_figure_ecg(const crt_scene_options *options, double time_s, crt_drawing *drawing) {
    const double sweep_s = 2.5, step_s = 0.003;
    double now_s = time_s + 0.9 * sweep_s, head_step = floor(now_s / step_s);
    double left_s = sweep_s * floor(now_s / sweep_s);
    for (int piece = 0; piece < 2 * ECG_PIECES; piece++) {
        int wrapped = piece / ECG_PIECES, age = ECG_PIECES - piece % ECG_PIECES;
        for (int i = 0; i <= ECG_PIECE_STEPS; i++) {
            double then_s = (head_step - age * ECG_PIECE_STEPS + i) * step_s;
            crt_point point = {(float)(2 * ((then_s - left_s) / sweep_s + wrapped) - 1),
                               (float)ecg_height(then_s - 0.36, 60 / options->beats_per_minute)};
            if (i == 0)
                crt_drawing_move(drawing, point, expf(-2.2F * (float)(age - 1) / ECG_PIECES));
            else
                crt_drawing_line(drawing, point);
        }
    }
}

static void add_polyline(crt_drawing *drawing, const crt_point *points, size_t count) {
    for (size_t i = 0; i < count; i++)
        add_point(drawing, i == 0, points[i].x, points[i].y);
}

#define POLYLINE(drawing, ...)                                                                               \
    add_polyline(drawing, (const crt_point[]){__VA_ARGS__}, CRT_COUNT(((const crt_point[]){__VA_ARGS__})))

/* The frame, with a tick at every quarter of full scale, in one stroke. */
static void add_ruled_frame(crt_drawing *drawing) {
    static const crt_point sides[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    add_point(drawing, true, 1, -1);
    for (const crt_point *out = sides; out < sides + CRT_COUNT(sides); out++)
        for (int tick = -3; tick <= 4; tick++)
            for (int part = 0; part < (tick < 4 ? 3 : 1); part++) {
                double reach = part == 1 ? 0.94 : 1, along = tick / 4.0;
                add_point(drawing, false, out->x * reach - out->y * along, out->y * reach + out->x * along);
            }
}

/* The F and the arrows show orientation, the frame and circle linearity and gain, the steps how corners are
 * rounded, and the lone dot, which the beam must jump to, ringing. */
void crt_figure_test_card(const crt_scene_options *options, double time_s, crt_drawing *drawing) {
    (void)options, (void)time_s;
    add_ruled_frame(drawing);
    add_ring(drawing, CIRCLE_STEPS / 4, 0.75, 0.75, 0);
    POLYLINE(drawing, {0, 0.55F}, {-0.04F, 0.45F}, {0.04F, 0.45F}, {0, 0.55F}, {0, 0}, {0.55F, 0},
             {0.45F, 0.04F}, {0.45F, -0.04F}, {0.55F, 0});
    POLYLINE(drawing, {-0.5F, 0}, {-0.5F, 0.45F}, {-0.2F, 0.45F}, {-0.2F, 0.37F}, {-0.42F, 0.37F},
             {-0.42F, 0.27F}, {-0.26F, 0.27F}, {-0.26F, 0.19F}, {-0.42F, 0.19F}, {-0.42F, 0}, {-0.5F, 0});
    POLYLINE(drawing, {-0.5F, -0.25F}, {-0.25F, -0.25F}, {-0.25F, -0.5F}, {0, -0.5F}, {0, -0.25F},
             {0.125F, -0.25F}, {0.125F, -0.5F}, {0.25F, -0.5F}, {0.25F, -0.25F}, {0.3125F, -0.25F},
             {0.3125F, -0.5F}, {0.375F, -0.5F}, {0.375F, -0.25F}, {0.5F, -0.25F});
    add_point(drawing, true, 0.375, 0.375);
}
