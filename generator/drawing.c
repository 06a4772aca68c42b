#include "generator/drawing.h"

#include <math.h>
#include <stdlib.h>

static const double darkest_colour = 0.2; /* Below this it is meant as black. */

static const double screen_gamma = 2.2;

crt_hue crt_hue_of(double red, double green, double blue) {
    double parts[3] = {fmax(red, 0), fmax(green, 0), fmax(blue, 0)};
    double largest = fmax(fmax(parts[0], parts[1]), parts[2]), white = fmax(darkest_colour - largest, 0);
    for (int i = 0; i < 3; i++)
        parts[i] = pow((parts[i] + white) / (largest + white), screen_gamma);
    return (crt_hue){(float)parts[0], (float)parts[1], (float)parts[2]};
}

void crt_drawing_move(crt_drawing *drawing, crt_point to, float brightness) {
    if (!crt_array_push(
            &drawing->paths,
            (crt_polyline){.first = drawing->points.count, .brightness = brightness, .hue = CRT_WHITE_HUE}))
        drawing->out_of_memory = true;
    crt_drawing_line(drawing, to);
}

void crt_drawing_line(crt_drawing *drawing, crt_point to) {
    if (drawing->out_of_memory || !crt_array_push(&drawing->points, to))
        drawing->out_of_memory = true;
    else
        drawing->paths.items[drawing->paths.count - 1].count++;
}

void crt_drawing_colour(crt_drawing *drawing, crt_hue hue) {
    if (!drawing->out_of_memory)
        drawing->paths.items[drawing->paths.count - 1].hue = hue;
}

void crt_drawing_clear(crt_drawing *drawing) {
    drawing->points.count = drawing->paths.count = drawing->shades.count = 0;
    drawing->out_of_memory = false;
}

void crt_drawing_release(crt_drawing *drawing) {
    free(drawing->points.items);
    free(drawing->paths.items);
    free(drawing->shades.items);
    *drawing = (crt_drawing){0};
}
