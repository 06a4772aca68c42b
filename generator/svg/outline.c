#include "generator/svg/outline.h"

#include "base/numeric.h"
#include "generator/svg/reader.h"

enum { MOST_PIECES = 4096 }; /* Of one curve: enough for one that is a thousand times the screen. */

/* origin + a t + b t^2 + c t^3 from t = 0 to 1, or origin + a cos + b sin of the angle start + sweep t. */
typedef struct curve {
    crt_xy origin, a, b, c;
    double start, sweep;
} curve;

void crt_outline_restart(crt_outline *line, double tolerance, bool measures) {
    line->tolerance = tolerance;
    line->measures = measures;
    line->vertices.count = line->subpaths.count = 0;
}

static crt_xy pen(const crt_outline *line) {
    return line->vertices.count ? line->vertices.items[line->vertices.count - 1].at : (crt_xy){0};
}

static void add_vertex(crt_outline *line, crt_xy to, double length) {
    if (line->vertices.count == CRT_SVG_MOST_POINTS)
        crt_abandon(line->arena->budget, "more points than the limit of %d", CRT_SVG_MOST_POINTS);
    crt_budget_spend(line->arena->budget, 4, "flattening curves");
    crt_arena_push(line->arena, &line->vertices, (crt_vertex){to, crt_outline_length(line) + length});
    line->subpaths.items[line->subpaths.count - 1].count++;
}

void crt_outline_move(crt_outline *line, crt_xy to) {
    crt_arena_push(line->arena, &line->subpaths, (crt_subpath){.first = line->vertices.count});
    add_vertex(line, to, 0);
}

void crt_outline_line(crt_outline *line, crt_xy to) {
    add_vertex(line, to, line->measures ? crt_xy_distance(pen(line), to) : 0);
}

void crt_outline_close(crt_outline *line) {
    crt_outline_line(line, line->vertices.items[line->subpaths.items[line->subpaths.count - 1].first].at);
}

static crt_xy point_on(const curve *k, double t) {
    if (k->sweep == 0)
        return (crt_xy){k->origin.x + t * (k->a.x + t * (k->b.x + t * k->c.x)),
                        k->origin.y + t * (k->a.y + t * (k->b.y + t * k->c.y))};
    double cosine = cos(k->start + k->sweep * t), sine = sin(k->start + k->sweep * t);
    return (crt_xy){k->origin.x + k->a.x * cosine + k->b.x * sine,
                    k->origin.y + k->a.y * cosine + k->b.y * sine};
}

/* `bend` bounds the second derivative, and a chord over a step h strays by at most bend h^2 / 8. */
static void add_curve(crt_outline *line, const curve *k, double bend, crt_xy to) {
    double needed = sqrt(bend / (8 * line->tolerance));
    int pieces = needed < MOST_PIECES ? (int)needed + 1 : MOST_PIECES;
    for (int i = 1; i <= pieces; i++) {
        crt_xy from = pen(line), next = i == pieces ? to : point_on(k, (double)i / pieces);
        double length = 0;
        if (line->measures) { /* Richardson's extrapolation from one chord and two. */
            crt_xy middle = point_on(k, (i - 0.5) / pieces);
            length = (4 * (crt_xy_distance(from, middle) + crt_xy_distance(middle, next)) -
                      crt_xy_distance(from, next)) /
                     3;
        }
        add_vertex(line, next, length);
    }
}

static void add_cubic(crt_outline *line, crt_xy first, crt_xy second, crt_xy to) {
    crt_xy from = pen(line), zero = {0};
    crt_xy early = {from.x - 2 * first.x + second.x, from.y - 2 * first.y + second.y};
    crt_xy late = {first.x - 2 * second.x + to.x, first.y - 2 * second.y + to.y};
    curve k = {.origin = from,
               .a = {3 * (first.x - from.x), 3 * (first.y - from.y)},
               .b = {3 * early.x, 3 * early.y},
               .c = {late.x - early.x, late.y - early.y}};
    add_curve(line, &k, 6 * fmax(crt_xy_distance(zero, early), crt_xy_distance(zero, late)), to);
}

/* Finds the centre as SVG 2's appendix B.2 does, in a frame where the ellipse is the unit circle. */
void crt_outline_arc(crt_outline *line, const double arc[7]) {
    crt_xy from = pen(line), to = {arc[5], arc[6]}, half = {(from.x - to.x) / 2, (from.y - to.y) / 2};
    double rx = fabs(arc[0]), ry = fabs(arc[1]), cosine = cos(crt_radians(arc[2])),
           sine = sin(crt_radians(arc[2]));
    crt_xy unit = {(cosine * half.x + sine * half.y) / rx, (cosine * half.y - sine * half.x) / ry};
    double reach = crt_xy_distance((crt_xy){0}, unit);
    if (!isnormal(reach)) {
        crt_outline_line(line, to);
        return;
    }
    double growth = fmax(reach, 1), half_angle = asin(reach / growth), turn = arc[4] >= 0.5 ? 1 : -1;
    if (arc[3] >= 0.5)
        half_angle = CRT_TAU / 2 - half_angle;
    curve k = {.a = {growth * rx * cosine, growth * rx * sine},
               .b = {-growth * ry * sine, growth * ry * cosine},
               .start = atan2(unit.y, unit.x) + turn * (CRT_TAU / 4 - half_angle),
               .sweep = 2 * turn * half_angle};
    crt_xy radius = point_on(&k, 0);
    k.origin = (crt_xy){from.x - radius.x, from.y - radius.y};
    add_curve(line, &k, growth * fmax(rx, ry) * k.sweep * k.sweep, to);
}

/* `control` is the last curve's last control point, and becomes this one's. */
static void add_bezier(crt_outline *line, char command, char previous, const double *n, crt_xy *control) {
    crt_xy from = pen(line), first = from;
    bool cubic = command == 'C' || command == 'S';
    if (command == 'C' || command == 'Q') {
        first = (crt_xy){n[0], n[1]};
        n += 2;
    } else if (cubic ? previous == 'C' || previous == 'S' : previous == 'Q' || previous == 'T') {
        first = crt_xy_mix(*control, from, 2);
    }
    crt_xy next = {n[0], n[1]};
    *control = cubic ? next : first;
    if (cubic)
        add_cubic(line, first, next, (crt_xy){n[2], n[3]});
    else
        add_cubic(line, crt_xy_mix(from, first, 2.0 / 3), crt_xy_mix(next, first, 2.0 / 3), next);
}

void crt_outline_add_path(crt_outline *line, const crt_svg_value *path) {
    const double *n = path->numbers;
    crt_xy control = {0};
    char previous = 0;
    for (const char *command = path->form; *command; n += crt_path_command_numbers(previous = *command++)) {
        if (previous == 'Z' && *command != 'M')
            crt_outline_move(line, pen(line));
        switch (*command) {
        case 'M':
            crt_outline_move(line, (crt_xy){n[0], n[1]});
            break;
        case 'L':
            crt_outline_line(line, (crt_xy){n[0], n[1]});
            break;
        case 'H':
            crt_outline_line(line, (crt_xy){n[0], pen(line).y});
            break;
        case 'V':
            crt_outline_line(line, (crt_xy){pen(line).x, n[0]});
            break;
        case 'A':
            crt_outline_arc(line, n);
            break;
        case 'Z':
            crt_outline_close(line);
            break;
        default:
            add_bezier(line, *command, previous, n, &control);
        }
    }
}

crt_xy crt_outline_at(const crt_outline *line, double distance, crt_xy *heading) {
    const crt_vertex *vertices = line->vertices.items;
    size_t low = 0, high = line->vertices.count - 1;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(vertices[middle].distance < distance || vertices[middle].distance == 0 ? &low : &high) = middle;
    }
    *heading = (crt_xy){vertices[high].at.x - vertices[low].at.x, vertices[high].at.y - vertices[low].at.y};
    return crt_vertex_towards(&vertices[low], distance);
}
