/* Laying a course. course_timing.c says when the beam is where on it. */
#include "generator/tracer/course.h"

#include "base/numeric.h"

#include <string.h>

enum { EDGE_STEPS = 128, OPENING_MOVES = 6 };

static const float touching = 1e-3F;     /* A gap this small is drawn across. */
static const float dot_length = 0.015F;  /* A dot gets the light of a line this long. */
static const float gentle_cosine = 0.9F; /* A smaller turn is part of a curve, not a corner. */
static const float usual_jump = 0.04F;   /* Between the paths of a crowded drawing. */
static const float faintest_z = 1.0F / 256, faintest_by_speed = 1.0F / 32;

typedef struct pen {
    crt_course *course;
    crt_point at, heading; /* The heading has length 1, or 0 at a dot. */
    float brightness;
    crt_hue hue, path_hue; /* Of the last line, and of the next. */
    crt_point first_heading;
    bool out_of_memory;
} pen;

static void add(pen *self, crt_move_kind kind, crt_point to, double cost, float brightness) {
    crt_move move = {.to = to, .cost = (float)cost, .brightness = brightness, .hue = self->hue, .kind = kind};
    self->out_of_memory |= !crt_array_push(&self->course->moves, move);
    self->at = to;
}

/* 0 along a curve, and 1 from a right angle up. */
static float sharpness(crt_point heading, crt_point next) {
    float cosine = heading.x * next.x + heading.y * next.y;
    return CRT_CLAMP(1 - cosine / gentle_cosine, 0, 1);
}

/* Waits for the lagging beam to reach a corner. */
static void turn(pen *self, crt_point heading, float brightness) {
    float share = sharpness(self->heading, heading);
    if (share > 0)
        add(self, CRT_MOVE_PAUSE, self->at, self->course->style.dwell_frames * share, brightness);
    self->heading = heading;
}

static crt_point heading_of(crt_point from, crt_point to) {
    float scale = 1 / sqrtf(crt_squared_distance(from, to) + 1e-30F);
    return (crt_point){(to.x - from.x) * scale, (to.y - from.y) * scale};
}

/* The time grows as the root of the length, which bounds the acceleration and so the overshoot. With Z, a
 * whole lit frame ends each stroke, and the beam stays dark until it has settled. */
static void jump(pen *self, crt_point to, crt_point next_heading, float next_brightness) {
    const crt_course_style *style = &self->course->style;
    float length = crt_distance(self->at, to);
    if (length < touching) {
        turn(self, next_heading, self->brightness);
        return;
    }
    if (style->has_z)
        add(self, CRT_MOVE_PAUSE, self->at, CRT_MAX(style->dwell_frames, 1), self->brightness);
    else
        turn(self, heading_of(self->at, to), self->brightness);
    if (style->has_z && style->blanking_frames > 0)
        add(self, CRT_MOVE_PAUSE, self->at, style->blanking_frames, 0);
    add(self, CRT_MOVE_JUMP, to, style->jump_frames * sqrtf(length), 0);
    if (style->has_z)
        add(self, CRT_MOVE_PAUSE, to, CRT_MAX(2 * style->dwell_frames, 1), 0);
    else
        turn(self, next_heading, self->brightness);
    self->heading = next_heading;
    self->hue = self->path_hue;
    if (style->has_z && style->blanking_frames > 0)
        add(self, CRT_MOVE_PAUSE, to, style->blanking_frames, next_brightness);
}

static void draw_line(pen *self, crt_point from, crt_point to, float cost, float brightness) {
    crt_point heading = heading_of(from, to);
    crt_course *course = self->course;
    if (course->stroke_count == 0) {
        course->moves.items[0].to = from;
        self->heading = self->first_heading = heading;
        course->stroke_count++;
    } else if (from.x == self->at.x && from.y == self->at.y) {
        self->hue = self->path_hue;
        turn(self, heading, brightness);
    } else {
        course->stroke_count += crt_squared_distance(self->at, from) >= touching * touching;
        jump(self, from, heading, brightness);
    }
    self->brightness = brightness;
    self->hue = self->path_hue;
    add(self, CRT_MOVE_LINE, to, cost, brightness);
}

static bool is_inside(crt_point point) {
    return fabsf(point.x) <= 1 && fabsf(point.y) <= 1;
}

/* Narrows the share of a line that lies within full scale on one axis. */
static void narrow(double from, double to, double span[2]) {
    if (from == to) {
        span[1] = fabs(from) <= 1 ? span[1] : -1;
        return;
    }
    double low = (-1 - from) / (to - from), high = (1 - from) / (to - from);
    span[0] = fmax(span[0], fmin(low, high));
    span[1] = fmin(span[1], fmax(low, high));
}

static crt_point along(crt_point from, crt_point to, double share) {
    return (crt_point){(float)CRT_CLAMP(from.x + share * ((double)to.x - from.x), -1, 1),
                       (float)CRT_CLAMP(from.y + share * ((double)to.y - from.y), -1, 1)};
}

static bool clip(crt_point *from, crt_point *to) {
    if (is_inside(*from) && is_inside(*to))
        return true;
    double span[2] = {0, 1};
    narrow(from->x, to->x, span);
    narrow(from->y, to->y, span);
    crt_point start = along(*from, *to, span[0]);
    *to = along(*from, *to, span[1]);
    *from = start;
    return span[0] < span[1];
}

static void draw_path(pen *self, const crt_walk *walk, float brightness) {
    crt_point reached = crt_walk_point(walk, 0);
    bool is_dot = true;
    for (size_t step = 1; step <= crt_walk_last_step(walk); step++) {
        crt_point from = reached, to = crt_walk_point(walk, step);
        if (crt_squared_distance(from, to) < 1e-10F)
            continue;
        reached = to;
        is_dot = false;
        float length = clip(&from, &to) ? crt_distance(from, to) : 0;
        if (length > 0)
            draw_line(self, from, to, walk->doubled ? length / 2 : length,
                      brightness * crt_walk_shade(walk, step));
    }
    if (is_dot && is_inside(reached))
        draw_line(self, reached, reached, dot_length, brightness);
}

static void circle_edge(pen *self) {
    crt_point from = {1, 0};
    self->path_hue = CRT_WHITE_HUE;
    for (int step = 1; step <= EDGE_STEPS; step++) {
        double angle = CRT_TAU * (step % EDGE_STEPS) / EDGE_STEPS;
        crt_point to = {(float)cos(angle), (float)sin(angle)};
        draw_line(self, from, to, crt_distance(from, to), self->course->style.has_z ? 0 : 1);
        from = to;
    }
    self->course->stroke_count = 0;
}

/* The way in depends on how the course ends, so it is laid last, and then moved to the front. */
static void open_from(pen *self, const crt_point *beam) {
    crt_course *course = self->course;
    size_t laid = course->moves.count;
    crt_point start = self->at = beam ? *beam : self->at;
    const crt_move *first_line = &course->moves.items[1];
    self->path_hue = first_line->hue;
    jump(self, course->moves.items[0].to, self->first_heading, first_line->brightness);
    crt_move opening[OPENING_MOVES], *moves = course->moves.items;
    size_t added = course->moves.count - laid;
    memcpy(opening, moves + laid, added * sizeof *moves);
    memmove(moves + 1 + added, moves + 1, (laid - 1) * sizeof *moves);
    memcpy(moves + 1, opening, added * sizeof *moves);
    moves[0].to = start;
}

bool crt_course_lay(crt_course *course, const crt_drawing *drawing, const crt_tour *tour,
                    const crt_point *beam, crt_error *err) {
    pen self = {.course = course, .path_hue = CRT_WHITE_HUE};
    course->moves.count = course->stroke_count = 0;
    add(&self, CRT_MOVE_PAUSE, self.at, 0, 0);
    for (size_t i = 0; i < tour->count && !self.out_of_memory; i++) {
        crt_walk walk = crt_walk_of(drawing, tour->items[i]);
        float brightness = drawing->paths.items[tour->items[i].path].brightness;
        self.path_hue = drawing->paths.items[tour->items[i].path].hue;
        if (brightness >= (course->style.has_z ? faintest_z : faintest_by_speed))
            draw_path(&self, &walk, CRT_MIN(brightness, 1));
    }
    if (course->stroke_count == 0 && !self.out_of_memory)
        circle_edge(&self);
    if (!self.out_of_memory)
        open_from(&self, beam);
    course->length = course->waiting_frames = 0;
    for (const crt_move *move = course->moves.items; move < course->moves.items + course->moves.count;
         move++) {
        course->length += move->kind == CRT_MOVE_LINE ? move->cost : 0;
        course->waiting_frames += move->kind == CRT_MOVE_LINE ? 0 : move->cost;
    }
    return !self.out_of_memory || crt_out_of_memory(err);
}

double crt_course_trim(crt_drawing *drawing, const crt_course_style *style, double frames,
                       double length_per_frame) {
    crt_course guess = {0};
    double kept_length = 0;
    size_t kept = 0;
    for (size_t i = 0; i < drawing->paths.count; i++) {
        const crt_point *points = drawing->points.items + drawing->paths.items[i].first;
        guess.waiting_frames +=
            style->jump_frames * sqrtf(usual_jump) + 2 * style->dwell_frames + style->has_z;
        for (size_t to = 1; to < drawing->paths.items[i].count; to++) {
            guess.length += crt_distance(points[to - 1], points[to]);
            if (to > 1 && kept == i)
                guess.waiting_frames +=
                    style->dwell_frames * sharpness(heading_of(points[to - 2], points[to - 1]),
                                                    heading_of(points[to - 1], points[to]));
        }
        if (i == 0 || crt_course_frames_needed(&guess, length_per_frame) <= frames) {
            kept = i + 1;
            kept_length = guess.length;
        }
    }
    size_t count = drawing->paths.count;
    drawing->paths.count = kept;
    if (kept == count)
        return 0;
    return guess.length > 0 ? 1 - kept_length / guess.length : 1 - (double)kept / (double)count;
}
