#include "generator/svg/easing.h"

static const crt_easing named[] = {{.kind = CRT_EASE_LINEAR},
                                   {.kind = CRT_EASE_BEZIER, .controls = {{0.25, 0.1}, {0.25, 1}}},
                                   {.kind = CRT_EASE_BEZIER, .controls = {{0.42, 0}, {1, 1}}},
                                   {.kind = CRT_EASE_BEZIER, .controls = {{0, 0}, {0.58, 1}}},
                                   {.kind = CRT_EASE_BEZIER, .controls = {{0.42, 0}, {0.58, 1}}},
                                   {.kind = CRT_EASE_STEPS, .steps = 1, .jumps_at_start = true},
                                   {.kind = CRT_EASE_STEPS, .steps = 1, .jumps_at_end = true}};
#define NAMES "linear ease ease-in ease-out ease-in-out step-start step-end"

static bool scan_argument(crt_css_reader *reader, crt_span *text, double *number) {
    crt_span item;
    return crt_scan_item(text, ',', &item) && crt_css_read_amount(reader, item, CRT_CSS_NUMBER, number);
}

static bool read_bezier(crt_css_reader *reader, crt_span text, crt_easing *easing) {
    easing->kind = CRT_EASE_BEZIER;
    for (crt_xy *control = easing->controls; control < easing->controls + 2; control++)
        if (!scan_argument(reader, &text, &control->x) || !scan_argument(reader, &text, &control->y) ||
            control->x < 0 || control->x > 1)
            return false;
    return crt_scan_done(&text);
}

static bool read_steps(crt_css_reader *reader, crt_span text, crt_easing *easing) {
    enum { END, JUMP_END, BOTH, START, JUMP_START, NONE };
    if (!scan_argument(reader, &text, &easing->steps))
        return false;
    int jump = crt_scan_done(&text)
                   ? END
                   : crt_span_among(text, "end jump-end jump-both start jump-start jump-none");
    easing->kind = CRT_EASE_STEPS;
    easing->steps = round(easing->steps);
    easing->jumps_at_start = jump >= BOTH && jump != NONE;
    easing->jumps_at_end = jump <= BOTH;
    return jump >= 0 && easing->steps >= (jump == NONE ? 2 : 1);
}

/* Points without an input have NaN for one. Inputs never fall, and missing ones are spread evenly. */
static void complete_inputs(crt_xy *points, size_t count) {
    points[0].x = isnan(points[0].x) ? 0 : points[0].x;
    points[count - 1].x = isnan(points[count - 1].x) ? 1 : points[count - 1].x;
    for (size_t i = 1, known = 0; i < count; i++) {
        if (isnan(points[i].x))
            continue;
        double from = points[known].x, to = points[i].x = fmax(points[i].x, from);
        for (size_t j = known + 1; j < i; j++)
            points[j].x = from + (to - from) * (double)(j - known) / (double)(i - known);
        known = i;
    }
}

static bool read_points(crt_css_reader *reader, crt_span text, crt_easing *easing) {
    CRT_ARRAY(crt_xy) points = {0};
    for (crt_span stop; crt_scan_item(&text, ',', &stop);) {
        double output = NAN, inputs[2] = {NAN, NAN};
        int input_count = 0;
        for (crt_css_quantity next; !crt_scan_done(&stop);) {
            if (!crt_css_scan_quantity(reader, &stop, &next))
                return false;
            if (next.dimension == CRT_CSS_NUMBER && isnan(output))
                output = next.amount;
            else if (next.dimension == CRT_CSS_LENGTH && input_count < 2)
                inputs[input_count++] = next.fraction;
            else
                return false;
        }
        if (isnan(output))
            return false;
        for (int i = 0; i < CRT_MAX(input_count, 1); i++)
            crt_arena_push(reader->kept, &points, (crt_xy){inputs[i], output});
    }
    if (points.count < 2)
        return false;
    complete_inputs(points.items, points.count);
    *easing = (crt_easing){.kind = CRT_EASE_POINTS, .points = points.items, .point_count = points.count};
    return true;
}

const crt_easing *crt_css_read_easing(crt_css_reader *reader, crt_span text) {
    crt_span name, inside;
    if (!crt_scan_function(&text, &name, &inside)) {
        int place = crt_span_among(text, NAMES);
        return place < 0 ? NULL : &named[place];
    }
    crt_easing easing = {0};
    bool valid = (crt_span_is(name, "cubic-bezier") && read_bezier(reader, inside, &easing)) ||
                 (crt_span_is(name, "steps") && read_steps(reader, inside, &easing)) ||
                 (crt_span_is(name, "linear") && read_points(reader, inside, &easing));
    return valid && crt_scan_done(&text) ? crt_arena_copy(reader->kept, &easing, sizeof easing) : NULL;
}

static double bezier(double first, double second, double t) {
    return t * (3 * first + t * (3 * second - 6 * first + t * (1 + 3 * first - 3 * second)));
}

/* Newton's method, kept inside a shrinking bracket since the slope may be 0. */
static double ease_bezier(const crt_xy *controls, double progress) {
    double first = controls[0].x, second = controls[1].x, low = 0, high = 1, t = progress;
    for (int i = 0; i < 64; i++) {
        double miss = bezier(first, second, t) - progress;
        if (fabs(miss) < 1e-12)
            break;
        *(miss < 0 ? &low : &high) = t;
        t -= miss / (3 * first + t * (6 * second - 12 * first + 3 * t * (1 + 3 * first - 3 * second)));
        if (!(t > low && t < high))
            t = (low + high) / 2;
    }
    return progress == 1 ? 1 : bezier(controls[0].y, controls[1].y, t);
}

/* The allowance keeps rounding from delaying a step that falls exactly on the instant. */
static double ease_steps(const crt_easing *easing, double progress, bool before) {
    double jumps = easing->steps - 1 + easing->jumps_at_start + easing->jumps_at_end;
    double step = floor(progress * easing->steps + (before ? -1e-9 : 1e-9)) + easing->jumps_at_start;
    return CRT_CLAMP(step, 0, jumps) / jumps;
}

static double ease_points(const crt_xy *points, size_t count, double progress) {
    size_t low = 0, high = count - 1;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(points[middle].x <= progress ? &low : &high) = middle;
    }
    double span = points[high].x - points[low].x;
    return crt_xy_mix(points[low], points[high], span > 0 ? (progress - points[low].x) / span : 1).y;
}

double crt_ease(const crt_easing *easing, double progress, bool before) {
    switch (easing->kind) {
    case CRT_EASE_BEZIER:
        return ease_bezier(easing->controls, progress);
    case CRT_EASE_STEPS:
        return ease_steps(easing, progress, before);
    case CRT_EASE_POINTS:
        return ease_points(easing->points, easing->point_count, progress);
    default:
        return progress;
    }
}
