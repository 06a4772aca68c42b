/* The apparatus of an experiment: a scene wired to a scope, and how the panel shows them. */
#pragma once

#include "app/panel/control.h"
#include "generator/scene_options.h"
#include "sim/scope.h"

#define CRT_LESSON_PRESET "lab"

typedef struct crt_bench {
    crt_settings settings;
    crt_scene_options scene;
    crt_text source;
    double rate_hz, speed;
    bool inside, cursors;
} crt_bench;

/* The lab scope with ideal amplifiers and no noise, on the function generator at full level. */
crt_bench crt_bench_defaults(void);

/* A row of the scope's, the scene's or the bench's own table. */
typedef struct crt_bench_row {
    const crt_param *param; /* NULL if there is none. */
    size_t offset;          /* Of the fields that its table describes, within the bench. */
} crt_bench_row;

crt_bench_row crt_bench_find(const char *key);
void crt_bench_suggest(crt_suggestion *suggestion);

double crt_bench_get(const crt_bench *bench, crt_bench_row row);

/* Sets every row that answers to `key`, which must be a row's. */
void crt_bench_set(crt_bench *bench, const char *key, double value);

bool crt_benches_differ(const crt_bench *a, const crt_bench *b);

/* Fast sources play in slow motion, so that they cost no more than sound does. */
double crt_fluid_speed(double rate_hz);

/* A control that the student is to turn, and how far. */
typedef struct crt_turn {
    crt_bench_row row; /* The first that answers to the key. */
    crt_short_text key, label;
    double low, high;
} crt_turn;

/* The control works on `bench` through `row`, which this fills. It keeps a pointer into `turn`. */
crt_control crt_turn_control(const crt_turn *turn, crt_bench *bench, crt_param *row);

/* Puts the control at `travel`, from 0 to 1, and returns its value. */
double crt_turn_to(const crt_turn *turn, crt_bench *bench, double travel);

/* A scope of its own that runs a bench from time 0, as fast as it can. */
typedef struct crt_rig {
    struct crt_source *source;
    crt_scope *scope;
} crt_rig;

/* Close it even if this fails. */
bool crt_rig_open(crt_rig *rig, const crt_bench *bench, crt_error *err);
void crt_rig_close(crt_rig *rig);

/* Gives the scope what it needs to reach `until_s`. Fails if that is too many samples. */
bool crt_rig_feed(crt_rig *rig, double until_s, crt_error *err);
