#include "app/inside/waveforms.h"

#include "base/numeric.h"
#include "sim/tube.h"

#include <string.h>

static const double SHOWN_DIV = 22, MOST_VIEWING_S = 3, LEAST_SAMPLES = 24;
static const double LEAD_IN_S = 0.5, MOST_LEAD_IN_FRAMES = 1 << 17, LONGEST_CATCH_UP_S = 0.5;
static const double FOLLOWABLE_DIV_PER_FRAME = 1;
static const double GLANCE_SAMPLES = 0.25, LEAST_GLANCE_DIV = 0.003;
enum { MATCH_STRIDE = 6 };

void crt_wave_tracer_reset(crt_wave_tracer *tracer) {
    crt_scope_destroy(tracer->scopes[CRT_ASKED]);
    crt_scope_destroy(tracer->scopes[CRT_REACHED]);
    memset(tracer, 0, sizeof *tracer);
}

/* Two sweeps, or one redraw of a stored record, or in slow motion what takes a few seconds to watch. */
static double step_for(const crt_moment *moment) {
    const crt_settings *settings = moment->settings;
    double watched_s = fmax(MOST_VIEWING_S * moment->speed, LEAST_SAMPLES / moment->signal.rate_hz);
    double lap_s = crt_scope_lap_s(moment->leader);
    return fmin(lap_s > 0 ? lap_s : SHOWN_DIV * settings->time_per_div_s * settings->time_fine, watched_s) /
           CRT_WAVE_POINTS;
}

static crt_settings settings_for(const crt_settings *screen, crt_wave_kind wave) {
    crt_settings settings = *screen;
    settings.rotation_deg = 0;
    if (wave == CRT_ASKED)
        settings.amplifier[CRT_X] = settings.amplifier[CRT_Y] = crt_settings_ideal().amplifier[CRT_Y];
    return settings;
}

static bool start(crt_wave_tracer *tracer, const crt_moment *moment, double step_s, crt_error *err) {
    crt_wave_tracer_reset(tracer);
    double rate_hz = moment->signal.rate_hz, from_s = moment->now_s - CRT_KEPT_POINTS * step_s;
    int64_t first = (int64_t)(from_s * rate_hz - fmin(LEAD_IN_S * rate_hz, MOST_LEAD_IN_FRAMES));
    first = CRT_MAX(first, crt_scope_lead_in_frame(moment->leader, from_s));
    tracer->next_frame = CRT_CLAMP(first, moment->history->first, moment->history->end);
    tracer->next_point = (int64_t)ceil((double)tracer->next_frame / rate_hz / step_s);
    tracer->waves.step_s = step_s;
    tracer->now_s = -INFINITY;
    for (crt_wave_kind wave = CRT_ASKED; wave <= CRT_REACHED; wave++) {
        crt_settings settings = settings_for(moment->settings, wave);
        if (!(tracer->scopes[wave] = crt_scope_create(&settings, &moment->signal, err)))
            return false;
        crt_scope_restart(tracer->scopes[wave], tracer->next_frame);
        crt_scope_follow(tracer->scopes[wave], moment->leader, from_s);
    }
    return true;
}

static double distance_div(const crt_beam_point *from, const crt_beam_point *to) {
    return hypotf(to->x_div - from->x_div, to->y_div - from->y_div);
}

/* The points may be too far apart to show how fast a high note moves the spot, so each comes with a glance
 * just before it. A slow spot moves less than the noise in that time, and is timed from the last point. */
static float div_per_s_at(const crt_beam_point *last, const crt_beam_point *glance,
                          const crt_beam_point *point) {
    const crt_beam_point *from = distance_div(glance, point) > LEAST_GLANCE_DIV ? glance : last;
    return from->intensity > 0 && point->intensity > 0
               ? (float)(distance_div(from, point) / (point->time_s - from->time_s))
               : -1;
}

/* Adds the `count` points before `end_point`. */
static void trace_points(crt_wave_tracer *tracer, crt_wave_kind wave, int64_t end_point, int count,
                         double glance_s) {
    crt_scope *scope = tracer->scopes[wave];
    crt_beam_point *past = tracer->waves.past[wave], last = past[CRT_KEPT_POINTS - 1];
    int kept = CRT_KEPT_POINTS - count;
    memmove(past, past + count, kept * sizeof *past);
    if (wave == CRT_REACHED)
        memmove(tracer->div_per_s, tracer->div_per_s + count, kept * sizeof(float));
    for (int i = kept; i < CRT_KEPT_POINTS; i++) {
        double time_s = (double)(end_point - CRT_KEPT_POINTS + i) * tracer->waves.step_s;
        crt_beam_point pair[2] = {{.time_s = fmax(time_s - glance_s, fmin(crt_scope_time_s(scope), time_s))},
                                  {.time_s = time_s}};
        crt_scope_trace(scope, pair, 2);
        if (wave == CRT_REACHED)
            tracer->div_per_s[i] = div_per_s_at(&last, &pair[0], &pair[1]);
        last = past[i] = pair[1];
    }
}

static bool trace(crt_wave_tracer *tracer, const crt_moment *moment, crt_error *err) {
    crt_waveforms *waves = &tracer->waves;
    double now_s = moment->now_s - 1e-3 * waves->step_s; /* At its very end a source is already dark. */
    int64_t end_point = CRT_MAX((int64_t)floor(now_s / waves->step_s) + 1, tracer->next_point);
    int count = (int)CRT_MIN(end_point - tracer->next_point, (int64_t)CRT_KEPT_POINTS);
    const float *frames = crt_history_at(moment->history, tracer->next_frame);
    for (crt_wave_kind wave = CRT_ASKED; wave <= CRT_REACHED; wave++) {
        crt_scope *scope = tracer->scopes[wave];
        if (!crt_scope_push(scope, frames, moment->history->end - tracer->next_frame, err))
            return false;
        if (moment->ended)
            crt_scope_finish(scope);
        trace_points(tracer, wave, end_point, count,
                     fmin(GLANCE_SAMPLES / moment->signal.rate_hz, waves->step_s / 2));
        waves->now[wave].time_s = now_s;
        crt_scope_trace(scope, &waves->now[wave], 1);
    }
    tracer->next_frame = moment->history->end;
    tracer->next_point = end_point;
    tracer->now_s = moment->now_s;
    return true;
}

/* Over the latest `count` points, while the beam was lit. */
static double mean_div_per_s(const crt_wave_tracer *tracer, int count) {
    double sum = 0, lit = 0;
    for (int i = CRT_KEPT_POINTS - count; i < CRT_KEPT_POINTS; i++)
        if (tracer->div_per_s[i] >= 0 && tracer->waves.past[CRT_REACHED][i].intensity > 0) {
            sum += tracer->div_per_s[i];
            lit++;
        }
    return lit > 0 ? sum / lit : 0;
}

/* As a trigger would, this stops a repeating waveform from racing past. */
static int best_match(const crt_beam_point *past, const crt_beam_point *shown) {
    int best = CRT_WAVE_POINTS;
    float least = INFINITY;
    for (int first = CRT_WAVE_POINTS; first >= 0; first--) {
        float misfit = 0;
        for (int i = 0; i < CRT_WAVE_POINTS && misfit < least; i += MATCH_STRIDE)
            misfit +=
                fabsf(past[first + i].x_div - shown[i].x_div) + fabsf(past[first + i].y_div - shown[i].y_div);
        if (misfit < least) {
            least = misfit;
            best = first;
        }
    }
    return best;
}

static void judge(crt_wave_tracer *tracer, const crt_moment *moment, const crt_beam_point *shown) {
    crt_waveforms *waves = &tracer->waves;
    waves->sample_rate_hz = moment->signal.rate_hz;
    waves->frame_s = 1 / moment->settings->fps;
    waves->mode = crt_mode_in_use(moment->settings->mode, &moment->signal.wiring);
    double div_per_s = mean_div_per_s(tracer, CRT_KEPT_POINTS);
    /* The margin keeps a speed near the limit from switching the view back and forth. */
    double limit_div = FOLLOWABLE_DIV_PER_FRAME * (waves->followable ? 2 : 1);
    waves->followable = moment->paused || div_per_s * waves->frame_s < limit_div;
    waves->writing_speed_m_per_s =
        (waves->followable ? mean_div_per_s(tracer, 1) : div_per_s) * CRT_MM_PER_DIV / 1000;
    waves->first_shown =
        waves->followable || !shown ? CRT_WAVE_POINTS : best_match(waves->past[CRT_ASKED], shown);
}

bool crt_wave_tracer_follow(crt_wave_tracer *tracer, const crt_moment *moment, crt_error *err) {
    crt_waveforms *waves = &tracer->waves;
    double step_s = step_for(moment), passed_s = moment->now_s - tracer->now_s;
    bool turned = !crt_params_equal(crt_settings_table, moment->settings, &tracer->settings);
    bool goes_on = tracer->scopes[CRT_REACHED] && step_s == waves->step_s && passed_s >= 0 &&
                   passed_s < LONGEST_CATCH_UP_S + 1 / moment->settings->fps &&
                   tracer->next_frame >= moment->history->first && !(turned && moment->paused);
    crt_beam_point shown[CRT_WAVE_POINTS];
    memcpy(shown, waves->past[CRT_ASKED] + waves->first_shown, sizeof shown);
    if (!goes_on && !start(tracer, moment, step_s, err))
        return false;
    for (crt_wave_kind wave = CRT_ASKED; wave <= CRT_REACHED && turned; wave++) {
        crt_settings settings = settings_for(moment->settings, wave);
        crt_scope_configure(tracer->scopes[wave], &settings);
    }
    tracer->settings = *moment->settings;
    if (moment->now_s > tracer->now_s && !trace(tracer, moment, err))
        return false;
    judge(tracer, moment, goes_on ? shown : NULL);
    return true;
}
