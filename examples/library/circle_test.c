/* Tests a toy generator with libcrtscope: is its circle round once a real scope's amplifiers have had it?
 *     cc circle_test.c $(pkg-config --cflags --libs crtscope) -lm && ./a.out */
#include <crtscope/crtscope.h>

#include <math.h>
#include <stdio.h>

enum { RATE_HZ = 48000, BLOCK = 480 };

/* The generator under test: a circle of 0.75 V, a hundred times a second. */
static void generate(float *xy, int first) {
    for (int i = 0; i < BLOCK; i++) {
        double angle = 2 * acos(-1) * 100 * (first + i) / RATE_HZ;
        xy[2 * i] = (float)(0.75 * cos(angle));
        xy[2 * i + 1] = (float)(0.75 * sin(angle));
    }
}

int main(void) {
    crtscope_error err;
    crtscope *scope = crtscope_create("lab", RATE_HZ, 2, CRTSCOPE_POSITIONS, &err);
    bool ok = scope && crtscope_set(scope, "volts-div", "250mV", &err) &&
              crtscope_set(scope, "mode", "xy", &err) && crtscope_set(scope, "start", "10ms", &err);
    double worst_div = 0;
    for (int first = 0; ok && first < RATE_HZ; first += BLOCK) {
        float xy[2 * BLOCK];
        crtscope_position beam[BLOCK];
        generate(xy, first);
        ptrdiff_t count =
            crtscope_push(scope, xy, BLOCK, &err) ? crtscope_read_positions(scope, beam, BLOCK, &err) : -1;
        ok = count >= 0;
        for (ptrdiff_t i = 0; i < count; i++)
            worst_div = fmax(worst_div, fabsf(hypotf(beam[i].x_div, beam[i].y_div) - 3));
    }
    crtscope_destroy(scope);
    if (ok)
        printf("The beam strays %.3f div from a circle of 3 div\n", worst_div);
    else
        fprintf(stderr, "%s\n", err.text);
    return ok && worst_div < 0.05 ? 0 : 1;
}
