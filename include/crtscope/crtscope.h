/* libcrtscope: a CRT oscilloscope and a signal-path tester, with no window and no sound card.
 *
 * Errors. A call that fails returns NULL, false or -1, and says why in `err`, which may be NULL. The library
 * never prints, exits, opens a file or handles a signal, and its numbers have a decimal point in any locale.
 *
 * Threads. There is no global state. One thread at a time may use a scope, any number may read a report, and
 * different objects never affect each other.
 *
 * Compatibility. While the soname stays, functions and keys are only added, and so are fields at the end of
 * the structs that the library owns. */
#ifndef CRTSCOPE_CRTSCOPE_H
#define CRTSCOPE_CRTSCOPE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct crtscope_error {
    char text[1024]; /* One line of UTF-8. A call that succeeds leaves it alone. */
} crtscope_error;

/* Of the library that is loaded, such as "0.1.0". */
const char *crtscope_version(void);

/* ---- The scope: create, set, then push and read by turns. Time is the samples' own, from 0. ---- */

typedef struct crtscope crtscope;

/* What will be read: either, or both joined by |. Samples are kept until each output has passed them. */
enum { CRTSCOPE_POSITIONS = 1, CRTSCOPE_FRAMES = 2 };

/* `preset` names a built-in one, or is NULL for the default. A sample has 1 to 64 channels. */
crtscope *crtscope_create(const char *preset, double rate_hz, int channel_count, int outputs,
                          crtscope_error *err);
void crtscope_destroy(crtscope *scope); /* Accepts NULL. */

/* Replaces the preset, and any of its settings that were changed, with a preset file's text. Only before the
 * first read. */
bool crtscope_load_preset(crtscope *scope, const char *text, crtscope_error *err);

/* Changes a setting by its flag without the dashes: ("time-div", "200us"), ("graticule", "off"). It holds
 * from the next position or frame that is read. "channels", "start", "at", "trace-rate", "fps" and "threads"
 * can change only before the first read. A refusal changes nothing. */
bool crtscope_set(crtscope *scope, const char *key, const char *value, crtscope_error *err);

/* The same for a number in the setting's plain unit: ("time-div", 200e-6). */
bool crtscope_set_number(crtscope *scope, const char *key, double value, crtscope_error *err);

/* Copies `count` samples, each of `channel_count` interleaved floats in volts. How they are cut into blocks
 * makes no difference. NaN marks a gap, where the beam is blanked. */
bool crtscope_push(crtscope *scope, const float *samples, size_t count, crtscope_error *err);

/* No more samples will come. The last few can be read only after this, as the reconstruction looks ahead. */
bool crtscope_finish(crtscope *scope, crtscope_error *err);

/* A row of `crtscope trace`: divisions from the centre with +Y up, and 0 where the beam is blanked. */
typedef struct crtscope_position {
    double time_s;
    float x_div, y_div, intensity;
} crtscope_position;

/* Gives the next positions, and returns how many. Fewer than `capacity` means that the samples have run out.
 */
ptrdiff_t crtscope_read_positions(crtscope *scope, crtscope_position *positions, size_t capacity,
                                  crtscope_error *err);

/* Exposes the next frame of `crtscope render`. Returns 1, or 0 if the samples have run out, or -1. */
int crtscope_next_frame(crtscope *scope, crtscope_error *err);

/* The scope owns it and its pixels, until the next crtscope_next_frame or crtscope_destroy. */
typedef struct crtscope_image {
    int width_px, height_px;
    double start_s, end_s; /* Of the exposure. */
    const float *light_s;  /* As in a .pfm: seconds of beam a pixel, bottom row first. Or NULL. */
    const uint8_t *rgba;   /* As in a .png: sRGB, four bytes a pixel, top row first. Or NULL. */
    const char *why_dark;  /* Such as "the input is silent", or "" if the beam drew in this frame. */
} crtscope_image;

/* The frame that crtscope_next_frame has just exposed, with `light_s` or with `rgba`. Each is worked out only
 * if it is asked for. */
const crtscope_image *crtscope_read_light(crtscope *scope, crtscope_error *err);
const crtscope_image *crtscope_read_picture(crtscope *scope, crtscope_error *err);

/* ---- Loopback: send the stimulus through a signal path, and analyse what comes out. ---- */

/* Four seconds of interleaved X and Y, for free(), at 8 to 384 kHz. `count` gets the number of pairs. */
float *crtscope_stimulus(double rate_hz, size_t *count, crtscope_error *err);

typedef struct crtscope_report crtscope_report;

/* Measures the path from `count` X, Y pairs, which may hold the stimulus anywhere. `limits` is the text of a
 * --limits file, such as "max-skew = 0.1\nmax-noise = -80", or NULL for the defaults. A bad path is no error:
 * its report fails.
 */
crtscope_report *crtscope_analyse(const float *samples, size_t count, double rate_hz, const char *limits,
                                  crtscope_error *err);
void crtscope_report_destroy(crtscope_report *report); /* Accepts NULL. */

/* The verdict: whether no check failed. False for NULL. */
bool crtscope_report_passed(const crtscope_report *report);

/* A figure by its key in `crtscope loopback analyse --json`: "latency_s", "swapped", "x.gain_db". True is 1,
 * false is 0, and what could not be measured is NaN. */
bool crtscope_report_figure(const crtscope_report *report, const char *key, double *value,
                            crtscope_error *err);

typedef enum crtscope_outcome {
    CRTSCOPE_UNMEASURED, /* Another fault hides it. */
    CRTSCOPE_PASSED,
    CRTSCOPE_NOTED, /* It breaks no limit, but shows in the picture. */
    CRTSCOPE_FAILED
} crtscope_outcome;

typedef struct crtscope_check {
    const char *name; /* Such as "Skew". */
    crtscope_outcome outcome;
    const char *finding; /* What was found, if it is noted or failed; otherwise "". */
    const char *effect;  /* What such a fault does to the picture. */
    const char *remedy;
} crtscope_check;

typedef struct crtscope_dropout {
    const char *kind; /* "lost", "inserted" or "silenced". */
    double time_s;    /* In the recording. */
    int64_t samples;  /* Negative when lost. */
} crtscope_dropout;

/* Each counts from 0, and gives NULL past the last. The report owns them. */
const crtscope_check *crtscope_report_check(const crtscope_report *report, size_t index);
const crtscope_dropout *crtscope_report_dropout(const crtscope_report *report, size_t index);

#ifdef __cplusplus
}
#endif

#endif
