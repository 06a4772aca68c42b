#include "app/window/pilot.h"

#include "base/numeric.h"
#include "generator/scene_source.h"

#include <string.h>

static const double ORBIT_DEG_PER_SCREEN = 240, ORBIT_DEG_PER_S = 90, ZOOM_PER_NOTCH = 1.12;
static const double DOLLY_PER_S = 1.5, PAN_PER_S = 0.9;
static const double TAP_S = 1.0 / 60, LONGEST_STEP_S = 0.25;
static const double FIRST_PICTURE_S = 0.1; /* At time 0 the beam has drawn nothing. */
static const float LOOK_DEG_PER_SCREEN = 120;

void crt_pilot_attach(crt_pilot *pilot, crt_panel *panel, const crt_scene_controls *controls) {
    *pilot = (crt_pilot){controls->options.pose, controls->options.spin_hz, .is_driven = false};
    crt_helm_kind kind = CRT_HELM_NONE;
    for (const crt_param *row = controls->rows; row->key && kind == CRT_HELM_NONE; row++) {
        kind = strcmp(row->group, CRT_GROUP_ORBIT) == 0 ? CRT_HELM_ORBIT
               : strcmp(row->group, CRT_GROUP_MAP) == 0 ? CRT_HELM_WALK
                                                        : CRT_HELM_NONE;
        panel->drawer.sought_group = kind == CRT_HELM_NONE ? NULL : row->group;
    }
    crt_panel_offer_helm(panel, kind);
    panel->transport.is_driven = kind != CRT_HELM_NONE;
}

static void set(crt_scene_options *options, const char *key, double value) {
    crt_param_set(crt_params_find(crt_scene_table, key), options, value);
}

static void turn(crt_scene_options *options, double right_deg, double up_deg, double scene_s) {
    crt_pose *pose = &options->pose;
    double spun_deg = 360 * options->spin_hz * (crt_scene_is_held(options) ? options->hold_s : scene_s);
    options->spin_hz = 0;
    pose->yaw_deg = remainder(pose->yaw_deg + spun_deg + right_deg, 360);
    double most_deg = fmax(90, fabs(pose->pitch_deg)); /* Upside down, it would turn against the hand. */
    pose->pitch_deg = CRT_CLAMP(pose->pitch_deg - up_deg, -most_deg, most_deg);
}

void crt_pilot_orbit(const crt_pilot *pilot, const crt_helm_input *input, double held_s, double scene_s,
                     crt_scene_options *options) {
    crt_pose *pose = &options->pose;
    double turn_deg[2];
    for (int axis = CRT_X; axis <= CRT_Y; axis++)
        turn_deg[axis] =
            ORBIT_DEG_PER_SCREEN * input->dragged[axis] + ORBIT_DEG_PER_S * held_s * input->arrows[axis];
    if (input->gripped || turn_deg[CRT_X] != 0 || turn_deg[CRT_Y] != 0)
        turn(options, turn_deg[CRT_X], turn_deg[CRT_Y], scene_s);
    double pan = PAN_PER_S * held_s / pose->zoom;
    set(options, "pan-x", pose->pan[CRT_X] + pan * input->letters[CRT_X]);
    set(options, "pan-y", pose->pan[CRT_Y] + pan * input->pages);
    set(options, "zoom", pose->zoom * pow(ZOOM_PER_NOTCH, input->notches));
    set(options, "dolly", pose->dolly + DOLLY_PER_S * held_s * input->letters[CRT_Y]);
    if (input->reset) {
        crt_pose lens = *pose;
        *pose = pilot->first_pose;
        pose->projection = lens.projection;
        pose->field_deg = lens.field_deg;
        pose->crease_deg = lens.crease_deg;
        options->spin_hz = pilot->first_spin_hz;
    }
}

crt_steering crt_pilot_steering(const crt_helm_input *input) {
    return (crt_steering){.forward = glm_clamp(input->letters[CRT_Y] + input->arrows[CRT_Y], -1, 1),
                          .sideways = input->letters[CRT_X],
                          .turn = input->arrows[CRT_X],
                          .turned_deg = LOOK_DEG_PER_SCREEN * input->dragged[CRT_X],
                          .raised_deg = LOOK_DEG_PER_SCREEN * input->dragged[CRT_Y]};
}

static bool is_zero(const float pair[2]) {
    return pair[CRT_X] == 0 && pair[CRT_Y] == 0;
}

/* The first steering ends the tour, so none is sent until the user moves. */
static void walk(crt_pilot *pilot, crt_panel *panel, crt_source *scene, const crt_helm_input *input) {
    bool asks = !is_zero(input->letters) || !is_zero(input->arrows) || !is_zero(input->dragged);
    bool steers = asks && !panel->transport.paused;
    if (asks && !steers)
        crt_panel_say(panel, "Paused; Space goes on");
    crt_steering steering = steers ? crt_pilot_steering(input) : (crt_steering){0};
    if (steers || pilot->steers)
        crt_scene_steer(scene, &steering);
    pilot->steers = steers;
}

void crt_pilot_drive(crt_pilot *pilot, crt_panel *panel, crt_scene_controls *controls) {
    crt_helm_input input = crt_panel_take_helm(panel);
    if (panel->helm.kind == CRT_HELM_WALK) {
        walk(pilot, panel, controls->scene, &input);
    } else if (panel->helm.kind == CRT_HELM_ORBIT) {
        /* A change takes effect where the player is reading, which is ahead of the picture. */
        const crt_player_status *player = &panel->readings.player;
        double scene_s = player->position_s + (panel->transport.paused ? 0 : player->ahead_s);
        double held_s = pilot->is_driven ? fmin(panel->ui.now_s - pilot->driven_s, LONGEST_STEP_S) : TAP_S;
        crt_pilot_orbit(pilot, &input, held_s, scene_s, &controls->options);
        pilot->stale |=
            input.reset || crt_scene_options_differ(&controls->options, &controls->accepted, NULL);
    }
    pilot->is_driven = !is_zero(input.letters) || !is_zero(input.arrows) || input.pages != 0;
    pilot->driven_s = panel->ui.now_s;
}

void crt_pilot_refresh(crt_pilot *pilot, const crt_panel *panel, crt_engine *engine) {
    if (pilot->stale && panel->transport.paused) {
        if (engine->awaits_samples)
            return;
        crt_engine_seek(engine, fmax(panel->readings.player.position_s, FIRST_PICTURE_S));
    }
    pilot->stale = false;
}
