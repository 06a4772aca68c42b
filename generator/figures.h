/* The built-in drawings. Each fills full scale, and adds itself as it is at `time_s`. */
#pragma once

#include "generator/scene_options.h"

typedef void crt_figure(const crt_scene_options *options, double time_s, crt_drawing *drawing);

crt_figure crt_figure_circle, crt_figure_polygon, crt_figure_star, crt_figure_heart, crt_figure_spiral,
    crt_figure_text, crt_figure_ecg, crt_figure_test_card;
