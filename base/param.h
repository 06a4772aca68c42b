/* Tables that describe a struct's fields. Flags, help, preset files and panel controls all loop over them,
 * and every write goes through one range-checking setter. */
#pragma once

#include "base/error.h"
#include "base/suggest.h"

#include <stddef.h>

typedef struct crt_size {
    int width_px, height_px;
} crt_size;

static inline bool crt_same_size(crt_size a, crt_size b) {
    return a.width_px == b.width_px && a.height_px == b.height_px;
}

static inline size_t crt_pixel_count(crt_size size) {
    return (size_t)size.width_px * size.height_px;
}

typedef struct crt_text {
    char text[1024];
} crt_text;

/* Each kind names the C type of its field. */
typedef enum crt_param_kind {
    CRT_NUMBER,  /* double */
    CRT_INTEGER, /* int */
    CRT_CHOICE,  /* An enum or int: the index into `choices`. */
    CRT_SWITCH,  /* bool */
    CRT_SIZE,    /* crt_size */
    CRT_TEXT,    /* crt_text */
} crt_param_kind;

/* How a control moves through a number's range. Typed values need not fall on a step. */
typedef enum crt_taper { CRT_LINEAR, CRT_LOG, CRT_STEPS_125 } crt_taper;

typedef struct crt_param {
    const char *key;            /* The flag without its dashes, and the key in a preset. NULL ends a table. */
    const char *both;           /* A second key, which this row shares with its twin for the other channel. */
    const char *group;          /* Its heading in help and docs. */
    const char *label;          /* Its name on the panel. */
    const char *help;           /* One sentence, without the full stop. */
    const char *initial;        /* As it would be typed. */
    const char *unit;           /* "" or NULL for a plain number. */
    const char *zero;           /* A word for 0, such as "off", where 0 is allowed beside the range. */
    const char *const *choices; /* Ends with NULL. */
    double min, max;
    size_t offset;
    crt_param_kind kind;
    crt_taper taper;
} crt_param;

#define CRT_CHOICES(...)                                                                                     \
    .kind = CRT_CHOICE, .choices = (const char *const[]) {                                                   \
        __VA_ARGS__, NULL                                                                                    \
    }

/* Gives every field in the table its initial value. */
void crt_params_reset(const crt_param *table, void *fields);

/* The first row that answers to `key`, or NULL. Letter case and _ for - make no difference. */
const crt_param *crt_params_find(const crt_param *table, const char *key);

/* Sets every row that answers to `key`. The message for a bad value does not name the key. */
bool crt_params_set(const crt_param *table, void *fields, const char *key, const char *text, crt_error *err);

/* Whether two structs agree in all that crt_param_get can read. */
bool crt_params_equal(const crt_param *table, const void *a, const void *b);

void crt_params_suggest(const crt_param *table, crt_suggestion *suggestion);

bool crt_param_parse(const crt_param *param, void *fields, const char *text, crt_error *err);

/* Numbers, integers, choices and switches as one type, for controls. Setting clamps to the range. */
double crt_param_get(const crt_param *param, const void *fields);
void crt_param_set(const crt_param *param, void *fields, double value);

/* The value as text that crt_param_parse reads back exactly. */
crt_text crt_param_text(const crt_param *param, const void *fields);

/* What may be typed: "dc|ac|gnd", "100Hz to 20MHz, or off". */
crt_text crt_param_range(const crt_param *param);

int crt_param_choice_count(const crt_param *param);

static inline const char *crt_param_unit(const crt_param *param) {
    return param->unit ? param->unit : "";
}
