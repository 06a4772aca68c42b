#include "generator/drawing.h"

#include <stdlib.h>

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
