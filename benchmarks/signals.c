#include "benchmarks/signals.h"

#include "base/memory.h"
#include "base/numeric.h"

#include <complex.h>

const char *const signal_names[SIGNAL_KIND_COUNT] = {"lissajous", "artwork", "music", "noise"};

static double complex turned(double turns) {
    return cexp(I * CRT_TAU * turns);
}

/* Five rocking stars and polygons on a ring, redrawn 80 times a second, with jumps between them. */
static double complex artwork(double t) {
    static const struct { int corners, stride; } shapes[] = {{3, 1}, {5, 2}, {64, 1}, {8, 3}, {4, 1}};
    double place = fmod(t * 80, 1) * 5;
    int shape = (int)place;
    double edges = (place - shape) * shapes[shape].corners, edge = floor(edges);
    double step = (double)shapes[shape].stride / shapes[shape].corners;
    double complex on_shape = turned(edge * step) * (1 + (turned(step) - 1) * (edges - edge));
    return (0.6 * turned(shape / 5.0) + 0.3 * on_shape) * turned(0.05 * sin(1.3 * t));
}

/* Twelve detuned partials with a falling spectrum, spread over the stereo field, and some hiss. */
static double complex music(double t, size_t frame) {
    double complex sum = 0.004 * (crt_noise(2 * frame) + I * crt_noise(2 * frame + 1));
    for (int k = 1; k <= 12; k++)
        sum += 0.2 / sqrt(k * (1 + 0.1 * k * k)) * sin(CRT_TAU * 55.3 * pow(k, 1.7) * t) *
               turned(0.125 + 0.11 * sin(7.0 * k));
    return sum;
}

static double complex sample(signal_kind kind, double t, size_t frame) {
    switch (kind) {
    case LISSAJOUS:
        return 0.9 * sin(CRT_TAU * 220 * t) + 0.9 * I * sin(CRT_TAU * 330.2 * t);
    case ARTWORK:
        return artwork(t);
    case MUSIC:
        return music(t, frame);
    default:
        return 0.25 * (crt_noise(2 * frame) + I * crt_noise(2 * frame + 1));
    }
}

float *signal_make(signal_kind kind, double rate_hz, size_t frame_count) {
    float *frames = crt_allocate(2 * frame_count, sizeof *frames, NULL);
    for (size_t frame = 0; frames && frame < frame_count; frame++) {
        double complex point = sample(kind, (double)frame / rate_hz, frame);
        frames[2 * frame] = (float)creal(point);
        frames[2 * frame + 1] = (float)cimag(point);
    }
    return frames;
}
