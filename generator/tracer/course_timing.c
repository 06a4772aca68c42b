/* Sharing a redraw's time among the moves of a course, and reading the beam's place at each frame. */
#include "generator/tracer/course.h"

#include "base/numeric.h"

enum { SHORTEST_FRAMES = 4 };

static const double longest_dim_step = 0.08; /* A frame. Faster, a dim path would lose its shape. */
static const double most_waiting_share = 0.5;

/* A line takes time in proportion to its length and its brightness, which counts as no less than `least`. */
static float weight(const crt_move *line, float least) {
    return line->cost * CRT_MAX(line->brightness, least);
}

static float least_brightness(const crt_course *course, double length_per_frame) {
    return course->style.has_z ? 1 : (float)CRT_MIN(length_per_frame / longest_dim_step, 1);
}

static double total_weight(const crt_course *course, float least) {
    double total = 0;
    for (const crt_move *move = course->moves.items; move < course->moves.items + course->moves.count; move++)
        total += move->kind == CRT_MOVE_LINE ? weight(move, least) : 0;
    return total;
}

static void set_times(crt_course *course, double drawing_frames, double waiting_scale, float least) {
    double frames_per_weight = drawing_frames / total_weight(course, least), frame = 0;
    for (crt_move *move = course->moves.items; move < course->moves.items + course->moves.count; move++) {
        frame += move->kind == CRT_MOVE_LINE ? weight(move, least) * frames_per_weight
                                             : move->cost * waiting_scale;
        move->end_frame = frame;
    }
    course->drawing_frames = drawing_frames;
    course->frames = frame;
}

void crt_course_fit_period(crt_course *course, double frames) {
    double waiting = CRT_MIN(course->waiting_frames, most_waiting_share * frames);
    set_times(course, frames - waiting, waiting > 0 ? waiting / course->waiting_frames : 1,
              least_brightness(course, course->length / (frames - waiting)));
    course->frames = frames;
}

void crt_course_fit_speed(crt_course *course, double length_per_frame) {
    float least = least_brightness(course, length_per_frame);
    set_times(course, fmax(total_weight(course, least) / length_per_frame, SHORTEST_FRAMES), 1, least);
}

double crt_course_frames_needed(const crt_course *course, double length_per_frame) {
    return fmax(course->waiting_frames + course->length / length_per_frame,
                course->waiting_frames / most_waiting_share);
}

/* The move under way at `frame`. The last one also takes whatever rounding leaves over. */
static const crt_move *move_at(const crt_course *course, double frame) {
    size_t low = 1, high = course->moves.count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (course->moves.items[middle].end_frame <= frame)
            low = middle + 1;
        else
            high = middle;
    }
    return &course->moves.items[low];
}

void crt_course_sample(const crt_course *course, double start_frame, int64_t frame, crt_beam_sample *samples,
                       size_t count) {
    const crt_move *move = move_at(course, (double)frame - start_frame);
    const crt_move *last = &course->moves.items[course->moves.count - 1];
    for (size_t i = 0; i < count; i++) {
        double now = (double)(frame + (int64_t)i) - start_frame;
        while (move->end_frame <= now && move < last)
            move++;
        const crt_move *before = move - 1;
        float left = (float)(move->end_frame - now), taken = (float)(move->end_frame - before->end_frame);
        float share = left > 0 ? 1 - left / taken : 1;
        if (move->kind == CRT_MOVE_JUMP)
            share = crt_smoothstep(share);
        samples[i] = (crt_beam_sample){before->to.x + share * (move->to.x - before->to.x),
                                       before->to.y + share * (move->to.y - before->to.y), move->brightness,
                                       move->hue};
    }
}
