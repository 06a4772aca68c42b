#include "loopback/verdict.h"

#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* How a check reads to the user. */
typedef struct wording {
    const char *name, *effect, *remedy;
} wording;

/* Something that a channel either suffers from or does not. */
typedef struct condition {
    wording words;
    const char *good, *bad;
    bool present[2], allowed;
} condition;

/* A number with a limit. */
typedef struct figure {
    wording words;
    const char *subject; /* How its finding begins. */
    crt_short_text (*format)(double value);
    double value[2];
    int value_count;
    double limit, visible; /* Past `visible` it shows in the picture. Either may be NaN. */
    enum { AT_MOST, AT_LEAST, WITHIN } sense;
} figure;

static crt_short_text fixed(double value, int decimals, const char *unit) {
    crt_short_text text;
    double scale = pow(10, decimals);
    /* Adding 0 turns -0 into 0. */
    snprintf(text.text, sizeof text.text, "%.*f%s", decimals, round(value * scale) / scale + 0.0, unit);
    return text;
}

static crt_short_text as_gain(double gain_db) {
    return fixed(gain_db, 2, " dB");
}

static crt_short_text as_level(double level_db) {
    return fixed(level_db, 0, " dB");
}

static crt_short_text as_samples(double samples) {
    return fixed(samples, 2, " samples");
}

static crt_short_text as_ppm(double ppm) {
    return fixed(ppm, 1, " ppm");
}

static crt_short_text as_percent(double share) {
    return fixed(100 * share, 1, "%");
}

static crt_short_text as_millivolts(double volts) {
    return fixed(1000 * volts, 1, " mV");
}

static crt_short_text as_milliseconds(double seconds) {
    return fixed(1000 * seconds, 3, " ms");
}

static crt_short_text as_hertz(double hertz) {
    return crt_quantity_format(hertz, "Hz", 3);
}

static crt_short_text as_corner(double hertz) {
    return hertz > 0 ? as_hertz(hertz) : (crt_short_text){"DC"};
}

static crt_check *add_check(crt_verdict *verdict, wording words) {
    crt_check *check = &verdict->checks[verdict->count++];
    *check = (crt_check){.name = words.name, .effect = words.effect, .remedy = words.remedy};
    return check;
}

static crt_outcome outcome_of(bool is_present, bool is_allowed) {
    return !is_present ? CRT_PASSED : is_allowed ? CRT_NOTED : CRT_FAILED;
}

static void judge_condition(crt_verdict *verdict, const bool known[2], condition fault) {
    crt_check *check = add_check(verdict, fault.words);
    bool on_x = known[0] && fault.present[0], on_y = known[1] && fault.present[1];
    for (int c = 0; c < 2; c++)
        snprintf(check->value[c].text, sizeof check->value[c].text, "%s",
                 !known[c]          ? "-"
                 : fault.present[c] ? fault.bad
                                    : fault.good);
    check->outcome = outcome_of(on_x || on_y, fault.allowed);
    if (on_x || on_y)
        snprintf(check->finding, sizeof check->finding, "%s %s",
                 on_x && on_y ? "X and Y are"
                 : on_x       ? "X is"
                              : "Y is",
                 fault.bad);
}

static bool is_past(const figure *measure, double bound) {
    for (int c = 0; c < measure->value_count; c++) {
        double value = measure->sense == WITHIN ? fabs(measure->value[c]) : measure->value[c];
        if (measure->sense == AT_LEAST ? value < bound : value > bound)
            return true;
    }
    return false;
}

static void describe_figure(crt_check *check, const figure *measure) {
    crt_short_text x = check->value[0], y = check->value[1];
    crt_append(check->finding, "%s is %s", measure->subject, x.text);
    if (y.text[0] && strcmp(x.text, y.text) != 0)
        crt_append(check->finding, " on X and %s on Y", y.text);
    if (check->outcome == CRT_FAILED)
        crt_append(check->finding, "; the limit is %s", measure->format(measure->limit).text);
}

/* With both channels there, nothing excuses a limit that could not be checked. */
static void judge_figure(crt_verdict *verdict, bool both_heard, figure measure) {
    static const char *const signs[] = {[AT_MOST] = "≤ ", [AT_LEAST] = "≥ ", [WITHIN] = "±"};
    crt_check *check = add_check(verdict, measure.words);
    int missing = 0;
    for (int c = 0; c < measure.value_count; c++) {
        missing += isnan(measure.value[c]) != 0;
        check->value[c] = isnan(measure.value[c]) ? (crt_short_text){"-"} : measure.format(measure.value[c]);
    }
    if (!isnan(measure.limit))
        snprintf(check->limit.text, sizeof check->limit.text, "%s%s", signs[measure.sense],
                 measure.format(measure.limit).text);
    bool broken = is_past(&measure, measure.limit);
    if (broken || is_past(&measure, measure.visible)) {
        check->outcome = broken ? CRT_FAILED : CRT_NOTED;
        describe_figure(check, &measure);
    } else if (missing && both_heard && !isnan(measure.limit)) {
        check->outcome = CRT_FAILED;
        snprintf(check->finding, sizeof check->finding, "%s has a limit, but could not be measured",
                 measure.subject);
        check->effect = "What it does to the picture is unknown.";
        check->remedy = "Cure the other faults, or raise the level above the noise.";
    } else
        check->outcome = missing < measure.value_count ? CRT_PASSED : CRT_UNMEASURED;
}

#define BOTH(field)                                                                                          \
    { path->channel[0].field, path->channel[1].field }

static void judge_absence(crt_verdict *verdict) {
    crt_check *check = add_check(
        verdict,
        (wording){"Signal", "Nothing that was sent reaches the screen, so nothing could be measured.",
                  "Check the cable, the choice of output and input, and that neither is muted. A "
                  "file must be a recording of the whole of what loopback stimulus writes."});
    check->outcome = CRT_FAILED;
    check->value[0] = (crt_short_text){"not found"};
    snprintf(check->finding, sizeof check->finding, "No signal: the stimulus is not in the recording");
}

static void judge_length(crt_verdict *verdict, const crt_path *path) {
    crt_check *check =
        add_check(verdict, (wording){"Recording", "What the path did in the missing part is unknown.",
                                     "Start recording before the stimulus begins, and stop after it ends."});
    check->outcome = outcome_of(path->truncated, false);
    check->value[0] = path->truncated ? (crt_short_text){"cut short"} : (crt_short_text){"whole"};
    if (path->truncated)
        snprintf(check->finding, sizeof check->finding, "The recording lacks part of the stimulus");
}

static void judge_wiring(crt_verdict *verdict, const crt_path *path, const crt_limits *limits) {
    const bool heard[2] = BOTH(heard);
    judge_condition(verdict, (bool[]){true, true},
                    (condition){{"Signal", "The picture collapses to a line.",
                                 "Look for a mono plug, a broken lead, a mono input or a balance control."},
                                "heard",
                                "missing",
                                {!heard[0], !heard[1]},
                                false});
    judge_condition(verdict, heard,
                    (condition){{"Channels", "The picture is mirrored about the rising diagonal.",
                                 "Exchange the left and right plugs at one end."},
                                "in place",
                                "swapped",
                                {path->swapped, path->swapped},
                                limits->allow_swap});
    judge_condition(
        verdict, heard,
        (condition){{"Polarity", "An inverted X mirrors the picture; an inverted Y turns it over.",
                     "Look for a phase switch or a crossed balanced lead, or send the channel "
                     "inverted with gen --invert-x or --invert-y."},
                    "normal",
                    "inverted",
                    BOTH(inverted),
                    limits->allow_inversion});
    judge_condition(verdict, heard,
                    (condition){{"Peaks", "The edges of the picture are pressed flat, and glow.",
                                 "Turn down the output or the input's gain; use a line input, not a "
                                 "microphone's."},
                                "clean",
                                "clipped",
                                BOTH(clipped),
                                limits->allow_clipping});
}

static void judge_dropouts(crt_verdict *verdict, const crt_path *path, const crt_limits *limits) {
    crt_check *check = add_check(
        verdict, (wording){"Dropouts", "The beam jumps or parks for a moment, leaving a stray line or a dot.",
                           "Use larger buffers, close busy programs, or use one device for both ends."});
    size_t count = path->dropouts.count;
    check->outcome = outcome_of(count > 0, count <= (size_t)limits->max_dropouts);
    snprintf(check->value[0].text, sizeof check->value[0].text, "%zu", count);
    snprintf(check->limit.text, sizeof check->limit.text, "≤ %d", limits->max_dropouts);
    if (count == 0)
        return;
    const crt_dropout *first = path->dropouts.items;
    double samples = fabs((double)first->samples);
    snprintf(check->finding, sizeof check->finding, "%zu dropout%s %.0f sample%s %s at %.3f s", count,
             count == 1 ? ":" : "s, the first:", samples, samples == 1 ? "" : "s",
             crt_dropout_name(first->kind), first->time_s);
}

static void judge_figures(crt_verdict *verdict, const crt_path *path, const crt_limits *limits) {
    // clang-format off
    const figure figures[] = {
        {{"Gain", "The picture is smaller or larger than it was sent.",
          "Set the output's volume and the input's gain."},
         "The gain", as_gain, BOTH(gain_db), 2, limits->max_gain_db, 3, WITHIN},
        {{"Mismatch", "A circle becomes an upright or a flat ellipse.",
          "Centre the balance and match the input gains, or use --save-profile and gen --compensate."},
         "The gain of Y against X", as_gain, {path->channel[1].gain_db - path->channel[0].gain_db}, 1,
         limits->max_mismatch_db, 0.5, WITHIN},
        {{"Skew", "Diagonal lines open into loops, and fast circles lean.",
          "Turn off per-channel delays and effects, or use --save-profile and gen --compensate."},
         "The delay of Y against X", as_samples, {path->skew_s * path->rate_hz}, 1,
         limits->max_skew_samples, 0.5, WITHIN},
        {{"Offset", "The picture sits off centre.",
          "Trim it out with the scope's position controls."},
         "The offset", as_millivolts, BOTH(offset), 2, limits->max_offset, 0.01, WITHIN},
        {{"Coupling", "The picture drifts to the centre and wobbles as it changes; slow lines sag.",
          "Use a DC-coupled output and input, draw faster, or use --save-profile and gen --compensate."},
         "The AC-coupling corner", as_corner, BOTH(highpass_hz), 2, limits->max_highpass_hz, 0.5, AT_MOST},
        /* A converter's own filter passes about nine tenths of the band. */
        {{"Bandwidth", "Corners are rounded, and fine detail is lost.",
          "Something filters, compresses or resamples: set the sound server and both devices to the same rate."},
         "The bandwidth", as_hertz, BOTH(bandwidth_hz), 2, limits->min_bandwidth_hz, 0.4 * path->rate_hz, AT_LEAST},
        {{"Overshoot", "Lines run past their corners, and ring.",
          "Turn off equalisers and enhancements, or use a higher sample rate."},
         "The overshoot", as_percent, BOTH(overshoot), 2, limits->max_overshoot, 0.1, AT_MOST},
        {{"Crosstalk", "The picture is sheared towards a diagonal.",
          "Turn off mono and spatial sound, and check the cable's earth."},
         "The crosstalk", as_level, BOTH(crosstalk_db), 2, limits->max_crosstalk_db, -40, AT_MOST},
        {{"Noise", "Lines are thick and furry.",
          "Raise the output and lower the input's gain; avoid earth loops and lossy formats."},
         "The noise", as_level, BOTH(noise_dbfs), 2, limits->max_noise_dbfs, -55, AT_MOST},
        {{"Distortion", "Straight lines bend, and circles grow lumps.",
          "Lower the level, and turn off limiters and automatic gain."},
         "The distortion", as_level, BOTH(distortion_db), 2, limits->max_distortion_db, -40, AT_MOST},
        {{"Drift", "The shape holds, but a long run slips against its source, and buffers run dry.",
          "Use one device for both ends, or lock their clocks together."},
         "The clock drift", as_ppm, {path->drift_ppm}, 1, limits->max_drift_ppm, 20, WITHIN},
        {{"Latency", "The picture trails its source.",
          "Use smaller buffers, or the sound card without a sound server."},
         "The latency", as_milliseconds, {path->latency_s}, 1, limits->max_latency_s, NAN, AT_MOST},
    };
    // clang-format on
    for (size_t i = 0; i < CRT_COUNT(figures); i++)
        judge_figure(verdict, path->channel[0].heard && path->channel[1].heard, figures[i]);
}

crt_verdict crt_verdict_reach(const crt_path *path, const crt_limits *limits) {
    crt_verdict verdict = {0};
    if (!path->found) {
        judge_absence(&verdict);
        return verdict;
    }
    judge_length(&verdict, path);
    judge_wiring(&verdict, path, limits);
    judge_dropouts(&verdict, path, limits);
    judge_figures(&verdict, path, limits);
    return verdict;
}

size_t crt_verdict_count(const crt_verdict *verdict, crt_outcome outcome) {
    size_t count = 0;
    for (size_t i = 0; i < verdict->count; i++)
        count += verdict->checks[i].outcome == outcome;
    return count;
}

const char *crt_dropout_name(crt_dropout_kind kind) {
    return (const char *[]){
        [CRT_LOST] = "lost", [CRT_INSERTED] = "inserted", [CRT_SILENCED] = "silenced"}[kind];
}
