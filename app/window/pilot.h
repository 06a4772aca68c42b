/* Moves a 3D scene as the panel's helm asks: a solid through its options, and a walker by steering. */
#pragma once

#include "app/window/engine.h"
#include "app/window/scene_controls.h"
#include "generator/content.h"

typedef struct crt_pilot {
    crt_pose first_pose;
    double first_spin_hz;
    bool is_driven;  /* Keys were held at the last step. */
    double driven_s; /* When that step was. */
    bool steers;     /* The walker has been told to move, and not yet to stop. */
    bool stale;      /* The paused picture does not show the present options. */
} crt_pilot;

/* Call it for every source that starts to play, after crt_scene_controls_attach. */
void crt_pilot_attach(crt_pilot *pilot, crt_panel *panel, const crt_scene_controls *controls);

/* Applies `input`, with its keys held for `held_s`. A turn stops the spin where it stands at `scene_s`. */
void crt_pilot_orbit(const crt_pilot *pilot, const crt_helm_input *input, double held_s, double scene_s,
                     crt_scene_options *options);

crt_steering crt_pilot_steering(const crt_helm_input *input);

/* Call it once a step, before crt_scene_controls_follow. */
void crt_pilot_drive(crt_pilot *pilot, crt_panel *panel, crt_scene_controls *controls);

/* Call it after crt_scene_controls_follow. A paused scene is drawn again if its options have changed. */
void crt_pilot_refresh(crt_pilot *pilot, const crt_panel *panel, crt_engine *engine);
