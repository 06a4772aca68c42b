/* Coupling makes y + a ∫y + b ∫∫y = g x, which is linear in a, b and g, and holds in any unbroken stretch
 * but for a parabola in time: the offset and the charge left from before. So the fit needs no settling time,
 * and dropouts cost it nothing but their own frames. */
#include "loopback/analysis/coupling.h"

#include <string.h>

/* In the order in which they are eliminated. The last is the one that the others explain. OTHER_SENT takes up
 * crosstalk, and SENT_SLOPE takes up skew. */
enum { ONE, TIME, TIME_SQUARED, OTHER_SENT, SENT_SLOPE, SENT, INTEGRAL, SECOND_INTEGRAL, HEARD, TERMS };

static const double row_s = 0.004, shortest_piece_s = 0.04, longest_piece_s = 1;
static const double lowest_corner_hz = 0.1, least_significance = 25;

typedef struct products {
    double of[TERMS][TERMS];
    double rows;
} products;

/* Takes out of each later term what this one explains. */
static void eliminate(products *sums, int term) {
    for (int i = term + 1; i < TERMS && sums->of[term][term] > 0; i++)
        for (int j = term + 1; j < TERMS; j++)
            sums->of[i][j] -= sums->of[term][i] * sums->of[term][j] / sums->of[term][term];
    sums->rows--;
}

static void add_piece(const crt_take *take, int channel, crt_frame_span span, products *total) {
    size_t row_frames = (size_t)(row_s * take->rate_hz);
    const float *heard = take->heard.channel[channel];
    double step_s = 1 / take->rate_hz, integral = 0, second_integral = 0;
    products piece = {0};
    for (size_t start = span.start + 1; start + row_frames <= span.end; start += row_frames) {
        double row[TERMS] = {[ONE] = 1, [TIME] = piece.rows, [TIME_SQUARED] = piece.rows * piece.rows};
        for (size_t i = start; i < start + row_frames; i++) {
            double rise = (heard[i - 1] + heard[i]) * step_s / 2;
            second_integral += (integral + rise / 2) * step_s;
            integral += rise;
            row[OTHER_SENT] += take->sent.channel[!channel][i];
            row[SENT_SLOPE] += take->sent.channel[channel][i] - take->sent.channel[channel][i - 1];
            row[SENT] += take->sent.channel[channel][i];
            row[INTEGRAL] -= integral;
            row[SECOND_INTEGRAL] -= second_integral;
            row[HEARD] += heard[i];
        }
        for (int i = 0; i < TERMS * TERMS; i++)
            piece.of[i / TERMS][i % TERMS] += row[i / TERMS] * row[i % TERMS];
        piece.rows++;
    }
    for (int term = ONE; term <= TIME_SQUARED; term++)
        eliminate(&piece, term);
    for (int i = OTHER_SENT; i < TERMS; i++)
        for (int j = OTHER_SENT; j < TERMS; j++)
            total->of[i][j] += piece.of[i][j];
    total->rows += piece.rows;
}

static crt_ac_coupling solve(products *sums) {
    for (int term = OTHER_SENT; term <= SENT; term++)
        eliminate(sums, term);
    double left_by_none = sums->of[HEARD][HEARD];
    eliminate(sums, INTEGRAL);
    double left_by_one = sums->of[HEARD][HEARD];
    eliminate(sums, SECOND_INTEGRAL);
    const double *first = sums->of[INTEGRAL], *second = sums->of[SECOND_INTEGRAL];
    double a = first[HEARD] / first[INTEGRAL], b = second[HEARD] / second[SECOND_INTEGRAL];
    crt_ac_coupling two = {a - b * first[SECOND_INTEGRAL] / first[INTEGRAL], b, true};
    double chance = least_significance * fabs(sums->of[HEARD][HEARD]) / sums->rows;
    if (two.a > CRT_TAU * lowest_corner_hz && b > 0 && left_by_one > 4 * sums->of[HEARD][HEARD])
        return two;
    bool coupled = a > CRT_TAU * lowest_corner_hz && left_by_none - left_by_one > chance;
    return (crt_ac_coupling){coupled ? a : 0, 0, true};
}

crt_ac_coupling crt_ac_coupling_measure(const crt_take *take, int channel) {
    crt_frame_span span =
        crt_take_section(take, (crt_score_section){crt_slow_section.start_s, crt_pilot_section.end_s});
    size_t shortest = (size_t)(shortest_piece_s * take->rate_hz);
    size_t longest = (size_t)(longest_piece_s * take->rate_hz);
    products sums = {0};
    for (size_t start = span.start, end; crt_take_next_sound(take, &start, shortest, span.end); start = end) {
        for (end = start; end < CRT_MIN(span.end, start + longest) && !take->doubts[end];)
            end++;
        add_piece(take, channel, (crt_frame_span){start, end}, &sums);
    }
    return sums.rows * row_s < 0.25 ? (crt_ac_coupling){0} : solve(&sums);
}

double crt_ac_coupling_corner_hz(crt_ac_coupling coupling) {
    double half = coupling.a * coupling.a / 2 - coupling.b;
    return coupling.measured ? sqrt(half + hypot(half, coupling.b)) / CRT_TAU : NAN;
}

double complex crt_ac_coupling_response(crt_ac_coupling coupling, double hz) {
    double complex s = crt_complex(0, CRT_TAU * hz);
    return s * s / (s * s + coupling.a * s + coupling.b);
}

void crt_ac_coupling_apply(crt_ac_coupling coupling, double rate_hz, const float *in, float *out,
                           size_t count) {
    if (coupling.a == 0 && coupling.b == 0) {
        memmove(out, in, count * sizeof *out);
        return;
    }
    /* Two trapezoidal integrators, as in the fit. */
    double half_s = 0.5 / rate_hz, feedback = coupling.a + coupling.b * half_s;
    double scale = 1 / (1 + feedback * half_s), first = 0, second = 0;
    for (size_t i = 0; i < count; i++) {
        double value = (in[i] - feedback * first - coupling.b * second) * scale;
        second += 2 * half_s * (first + half_s * value);
        first += 2 * half_s * value;
        out[i] = (float)value;
    }
}
