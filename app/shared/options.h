/* What the command line asks for. */
#pragma once

#include "app/inside/orbit.h"
#include "app/lesson/options.h"
#include "app/loopback/options.h"
#include "capture/capture.h"
#include "generator/scene_options.h"
#include "loopback/compare/compare.h"
#include "loopback/inspect/inspect.h"
#include "render/choice.h"
#include "sim/settings.h"

#define CRT_DEFAULT_SOURCE "gen:clock"
#define CRT_ILDA_PRESET "laser" /* For an ILDA file, without --preset. */
/* How much of a scene or a device a command uses, without --duration. */
#define CRT_ENDLESS_DURATION_S 10.0

enum { CRT_MOST_SETTINGS = 256 };

/* What the user set by a flag or in a preset file, and so is not for a source to change. */
typedef struct crt_chosen {
    bool rows[CRT_MOST_SETTINGS];       /* Of crt_settings_table. */
    bool scene_rows[CRT_MOST_SETTINGS]; /* Of crt_scene_table. */
    bool base;                          /* A built-in preset was named. */
    bool autoset;
} crt_chosen;

/* Marks the rows that answer to a setting's key. */
void crt_chosen_add(crt_chosen *chosen, const char *key);

/* A time or rate of 0, or an empty text, was not given. */
typedef struct crt_request {
    const char *source;        /* The command's operand: a SOURCE, or the topic of `list`. */
    const char *second_source; /* Its second operand, or NULL. */

    crt_text preset;            /* Its name; never empty. */
    crt_settings settings;      /* The preset, with the flags applied. */
    bool size_given, fps_given; /* By a flag; otherwise a window follows its display. */
    crt_chosen chosen;
    bool autoset;
    bool plays_once; /* A table runs through in its own time, and is not held on the screen. */

    crt_text profile, compensate; /* Files. */
    crt_text channels;
    crt_raw_format raw;
    double rate_hz, start_s, duration_s;

    crt_scene_options scene;

    crt_text device;
    bool endless;

    crt_text output;
    double at_s, trace_rate_hz;
    crt_renderer_choice renderer;

    bool fullscreen, panel, play, mute, loop;
    double volume, speed;
    crt_text record;

    bool inside;
    crt_orbit orbit;

    crt_lesson_options lesson;
    crt_loopback_options loopback;

    crt_compare_limits compare;
    crt_text captured_channels;
    double search_s;
    crt_inspect_limits inspect;

    bool json;
} crt_request;

/* Flags that go together, as rows that describe the struct at `offset` within crt_request. */
typedef struct crt_option_table {
    const crt_param *rows;
    size_t offset;
} crt_option_table;

extern const crt_option_table crt_source_options, crt_preset_options, crt_setting_options, crt_view_options,
    crt_output_options, crt_render_options, crt_trace_options, crt_list_options, crt_scene_flags,
    crt_gen_options, crt_profile_options, crt_inside_options, crt_orbit_options;
