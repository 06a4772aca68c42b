#include "sim/storage.h"

#include "base/numeric.h"
#include "sim/channels.h"

#include <stdlib.h>

/* Longer stretches are thinned, to columns narrower than the spot or to a figure of this many points. */
enum { MOST_SWEEP_POINTS = 4096, COLUMNS = 1024, MOST_FIGURE_POINTS = 8192, POINTS_PER_PERIOD = 128 };

static const double FASTEST_LAP_HZ = 240; /* Frames come faster only in slow motion, where laps slow too. */

/* One pass of the beam over a stretch of the record. */
typedef struct pass {
    const crt_record *record;
    const crt_settings *settings;
    crt_mode mode;           /* Never dual, which is a pass for each channel. */
    size_t first, end, bin;  /* The frames that are read, and how many make a column or a point. */
    bool keeps_peaks;        /* A column is two points, its lowest and highest. Otherwise it is its mean. */
    double left_s, screen_s; /* The record's time at the graticule's left edge, and across it. */
    double from_s, to_s;     /* What is drawn. */
} pass;

/* A record is too short to charge the coupling capacitor, so that starts with the mean on it. */
static float blocked_v(const crt_record *record, const crt_settings *settings, int index) {
    return settings->channel[index].coupling == CRT_AC ? (float)record->measures.channel[index].mean_v : 0;
}

/* The record's first trigger after the hold-off, or NaN. */
static double find_trigger_s(const crt_record *record, const crt_settings *settings) {
    const crt_trigger_settings *trigger = &settings->trigger;
    const crt_channel_settings *knobs = &settings->channel[trigger->source];
    double sign = trigger->slope == CRT_RISING ? 1 : -1, rate_hz = record->signal.rate_hz;
    double level_v = trigger->level_v + blocked_v(record, settings, trigger->source);
    double hysteresis_v = trigger->hysteresis_div * knobs->volts_per_div * knobs->fine, before_v = 0;
    bool primed = false;
    for (size_t frame = (size_t)(trigger->holdoff_s * rate_hz); frame < record->count; frame++) {
        double excess_v = sign * (crt_record_volts(record, (crt_role)trigger->source, frame) - level_v);
        if (primed && excess_v >= 0)
            return ((double)frame - excess_v / (excess_v - before_v)) / rate_hz;
        primed = !isnan(excess_v) && (primed || excess_v < -hysteresis_v);
        before_v = excess_v;
    }
    return NAN;
}

/* The two points of a column, in the order in which they came. */
static void thin(const pass *job, crt_role role, size_t first, float points[2]) {
    float low = INFINITY, high = -INFINITY;
    double sum = 0, count = 0;
    bool ends_high = false;
    for (size_t frame = first; frame < CRT_MIN(first + job->bin, job->end); frame++) {
        float volts = crt_record_volts(job->record, role, frame);
        if (isnan(volts))
            continue;
        ends_high = volts > high || (ends_high && volts >= low);
        low = CRT_MIN(low, volts);
        high = CRT_MAX(high, volts);
        sum += volts;
        count++;
    }
    if (count == 0 || !job->keeps_peaks) {
        /* A blanked move stays blank. */
        points[0] = points[1] = count == 0 ? NAN : role >= CRT_ROLE_Z ? low : (float)(sum / count);
        return;
    }
    points[ends_high] = high;
    points[!ends_high] = low;
}

/* Only a colour beam reads a record's colours. */
static crt_wiring thinned_wiring(const pass *job) {
    crt_wiring wiring = crt_wiring_default(2);
    for (int role = CRT_ROLE_Z; role <= (job->settings->colour_beam ? CRT_ROLE_BLUE : CRT_ROLE_Z); role++)
        if (job->record->signal.wiring.channel[role] != CRT_UNWIRED)
            wiring.channel[role] = role;
    return wiring;
}

static bool fill_inlet(const pass *job, crt_inlet *inlet) {
    size_t per_bin = job->keeps_peaks ? 2 : 1;
    inlet->signal = (crt_signal){.rate_hz = job->record->signal.rate_hz * (double)per_bin / (double)job->bin,
                                 .channel_count = CRT_ROLE_COUNT,
                                 .wiring = thinned_wiring(job)};
    crt_inlet_restart(inlet, 0);
    for (size_t first = job->first; first < job->end; first += job->bin) {
        float frames[2][CRT_ROLE_COUNT] = {{0}};
        for (crt_role role = CRT_ROLE_X; role < CRT_ROLE_COUNT; role++) {
            bool deflects = role < CRT_ROLE_Z;
            /* A gap in a channel that is not shown is none in the one that is. */
            if (deflects ? job->mode == (role == CRT_ROLE_X ? CRT_MODE_B : CRT_MODE_A)
                         : inlet->signal.wiring.channel[role] == CRT_UNWIRED)
                continue;
            float points[2], offset_v = deflects ? blocked_v(job->record, job->settings, (int)role) : 0;
            thin(job, role, first, points);
            frames[0][role] = points[0] - offset_v;
            frames[1][role] = points[1] - offset_v;
        }
        if (!crt_inlet_push(inlet, job->settings, (const float *)frames, per_bin, 0))
            return false;
    }
    crt_inlet_finish(inlet);
    return true;
}

static double stored_length(const crt_storage *storage) {
    return storage->strokes.count ? storage->strokes.items[storage->strokes.count - 1].end_s : 0;
}

/* `outputs` is in the record's time. */
static bool keep(crt_storage *storage, const pass *job, const crt_stroke *outputs, double to_s) {
    double from_s = fmax(outputs->start_s, job->from_s);
    to_s = fmin(outputs->end_s, to_s);
    if (to_s <= from_s)
        return true;
    crt_stroke stroke = crt_stroke_between(outputs, from_s, to_s);
    if (job->mode != CRT_MODE_XY) {
        stroke.div[CRT_Y] = job->mode == CRT_MODE_ADD
                                ? crt_cubic_mix(stroke.div[CRT_A], 1, stroke.div[CRT_B], 1)
                                : stroke.div[job->mode == CRT_MODE_B];
        stroke.div[CRT_X] = crt_cubic_line((from_s - job->left_s) / job->screen_s * 10 - 5,
                                           (to_s - job->left_s) / job->screen_s * 10 - 5);
    }
    stroke.start_s = stored_length(storage);
    stroke.end_s = stroke.start_s + (to_s - from_s);
    return crt_array_push(&storage->strokes, stroke);
}

static bool run_pass(crt_storage *storage, const pass *job) {
    crt_inlet inlet = {0};
    crt_channels channels = {0};
    bool done = fill_inlet(job, &inlet);
    crt_converter_init(&channels.converter);
    crt_channels_configure(&channels, job->settings, job->mode != CRT_MODE_XY, inlet.signal.rate_hz);
    crt_channels_restart(&channels, 0);
    double point_s = 1 / inlet.signal.rate_hz, frame_s = 1 / job->record->signal.rate_hz;
    double origin_s = (double)job->first * frame_s + (point_s - frame_s) / 2;
    double last_s = fmin(origin_s + (double)(inlet.end_frame - 1) * point_s, job->to_s);
    for (crt_stroke span = {0}; done && crt_channels_next(&channels, &inlet, &span);) {
        span.start_s += origin_s;
        span.end_s += origin_s;
        done = keep(storage, job, &span, last_s);
    }
    free(inlet.queue.items);
    return done;
}

/* Many periods of a figure lie on one another, so the first of them stand for the rest. */
static pass plan_figure(pass job) {
    const crt_record *record = job.record;
    double bin = ceil((double)record->count / MOST_FIGURE_POINTS);
    for (int axis = CRT_X; axis <= CRT_Y; axis++) {
        const crt_channel_measure *measure = &record->measures.channel[axis];
        double turns_hz = measure->frequency_hz * measure->edges_per_period;
        if (turns_hz > 0)
            bin = fmin(bin, ceil(record->signal.rate_hz / turns_hz / POINTS_PER_PERIOD));
    }
    job.bin = (size_t)bin;
    job.end = CRT_MIN(record->count, job.bin * MOST_FIGURE_POINTS * 2);
    job.to_s = INFINITY;
    return job;
}

/* A sweep starts at the trigger, or earlier if it would run off the record's end. */
static pass plan_sweep(pass job, double trigger_s) {
    const crt_settings *settings = job.settings;
    double count = (double)job.record->count, rate_hz = job.record->signal.rate_hz;
    double sweep_s = 10 * settings->time_per_div_s * settings->time_fine;
    job.screen_s = sweep_s / crt_sweep_magnification(settings);
    job.left_s = CRT_CLAMP(trigger_s, 0, fmax((count - 1) / rate_hz - sweep_s, 0)) +
                 (sweep_s - job.screen_s) / 2 - settings->x_position_div / 10 * sweep_s;
    job.from_s = job.left_s;
    job.to_s = job.left_s + job.screen_s;
    double lead_in_s = fmin(crt_channels_memory_s(settings), job.screen_s);
    job.first = (size_t)CRT_CLAMP((job.from_s - lead_in_s) * rate_hz - CRT_SINC_REACH, 0, count);
    job.end = (size_t)CRT_CLAMP(job.to_s * rate_hz + CRT_SINC_REACH + 2, 0, count);
    double shown = fmin(job.screen_s * rate_hz, count), amplifier_hz = settings->amplifier[CRT_Y].natural_hz;
    job.bin = shown > MOST_SWEEP_POINTS ? (size_t)ceil(shown / COLUMNS) : 1;
    job.keeps_peaks = job.bin > 1 && (amplifier_hz == 0 || amplifier_hz > rate_hz / (double)job.bin / 2);
    return job;
}

bool crt_storage_fill(crt_storage *storage, const crt_record *record, const crt_settings *settings,
                      crt_mode mode) {
    storage->strokes.count = 0;
    storage->lap_s = ceil(settings->fps / FASTEST_LAP_HZ) / settings->fps;
    crt_settings used = *settings;
    pass job = {.record = record, .settings = &used, .mode = mode};
    double trigger_s = mode == CRT_MODE_XY ? NAN : find_trigger_s(record, settings);
    storage->triggered = !isnan(trigger_s);
    if (mode != CRT_MODE_XY && !storage->triggered && settings->trigger.mode != CRT_TRIGGER_AUTO)
        return true;
    job = mode == CRT_MODE_XY ? plan_figure(job)
                              : plan_sweep(job, storage->triggered ? trigger_s : settings->trigger.holdoff_s);
    if (job.bin > 1) /* Thinned points are no samples of a band-limited curve. */
        used.reconstruction = CRT_INTERPOLATE;
    if (mode != CRT_MODE_DUAL)
        return run_pass(storage, &job);
    pass second = job;
    job.mode = CRT_MODE_A;
    second.mode = CRT_MODE_B;
    return run_pass(storage, &job) && run_pass(storage, &second);
}

void crt_storage_run(const crt_storage *storage, double from_s, double to_s, crt_stroke_sink sink) {
    double length = stored_length(storage), lap_s = storage->lap_s;
    for (int64_t lap = (int64_t)(from_s / lap_s); length > 0 && (double)lap * lap_s < to_s; lap++)
        for (size_t i = 0; i < storage->strokes.count; i++) {
            const crt_stroke *stored = &storage->strokes.items[i];
            double start_s = ((double)lap + stored->start_s / length) * lap_s;
            double end_s = ((double)lap + stored->end_s / length) * lap_s;
            if (start_s >= to_s)
                return;
            if (end_s <= CRT_MAX(start_s, from_s))
                continue;
            crt_stroke whole = *stored;
            whole.start_s = start_s;
            whole.end_s = end_s;
            crt_stroke part = crt_stroke_between(&whole, CRT_MAX(start_s, from_s), CRT_MIN(end_s, to_s));
            sink.take(sink.context, &part);
        }
}
