/* Joins the inside view to the panel and the engine. */
#pragma once

#include "app/inside/inside.h"
#include "app/panel/panel.h"
#include "app/window/engine.h"

/* It must start all zero, and must not move. */
typedef struct crt_looking_in {
    crt_inside view;
    crt_wave_tracer tracer;
} crt_looking_in;

void crt_looking_in_attach(crt_looking_in *self, crt_panel *panel, crt_orbit orbit);

/* Catches up with the engine, and costs nothing while the view is not shown. */
bool crt_looking_in_follow(crt_looking_in *self, const crt_panel *panel, const crt_engine *engine,
                           crt_error *err);
