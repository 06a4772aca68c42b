#include "app/inside/step.h"

#include "sim/channels.h"

#include <math.h>

static const double STEP_DIV = 4, IDEAL_SPAN_S = 10e-6, SPAN_IN_SETTLINGS = 1.7, LEAST_EULER_STEPS = 16;
static const double RUNAWAY_LEVEL = 100;
enum { AFTER_POINTS = CRT_STEP_PLOT_POINTS - CRT_STEP_LEAD_POINTS };

static crt_settings bench_for(const crt_settings *settings, int channel) {
    crt_settings bench = crt_settings_ideal();
    bench.reconstruction = CRT_HOLD;
    bench.amplifier[CRT_Y] = settings->amplifier[CRT_Y];
    bench.amplifier[CRT_Y].clip_div = 0;
    bench.channel[CRT_B].probe = settings->channel[channel].probe;
    bench.channel[CRT_B].trimmer_f = settings->channel[channel].trimmer_f;
    bench.integrator = settings->integrator;
    bench.euler_step_s = settings->amplifier[CRT_Y].natural_hz > 0 ? settings->euler_step_s : 0;
    if (bench.euler_step_s > 0) /* A fixed step knows no slew limit, and like is compared with like. */
        bench.amplifier[CRT_Y].slew_div_per_s = 0;
    return bench;
}

/* The largest error in the points from `first` to `end`. */
static double swing(const crt_step_curve *curve, int first, int end) {
    double largest = 0;
    for (int i = first; i < end; i++)
        largest = fmax(largest, fabsf(curve->level[i] - 1));
    return largest;
}

static void measure(crt_step_curve *curve, double point_s) {
    int last_out = CRT_STEP_LEAD_POINTS - 1;
    curve->peak = 0;
    for (int i = CRT_STEP_LEAD_POINTS; i < CRT_STEP_PLOT_POINTS; i++) {
        curve->peak = curve->level[i] > curve->level[curve->peak] ? i : curve->peak;
        last_out = fabsf(curve->level[i] - 1) > CRT_SETTLED_SHARE ? i : last_out;
    }
    curve->overshoot = fmax(curve->level[curve->peak] - 1, 0);
    curve->settling_s =
        last_out < CRT_STEP_PLOT_POINTS * 9 / 10 ? (last_out + 1 - CRT_STEP_LEAD_POINTS) * point_s : INFINITY;
    int middle = CRT_STEP_LEAD_POINTS + AFTER_POINTS / 2;
    double late = swing(curve, middle, CRT_STEP_PLOT_POINTS);
    curve->diverges = late > fmin(swing(curve, CRT_STEP_LEAD_POINTS, middle), RUNAWAY_LEVEL) && late > 1;
}

static bool trace(const crt_settings *bench, double point_s, crt_step_curve *curve, crt_error *err) {
    /* The edge falls on a sample, and on one of Euler's steps. */
    double edge_s = CRT_STEP_LEAD_POINTS * point_s, euler_s = bench->euler_step_s;
    edge_s = euler_s > 0 ? ceil(edge_s / euler_s) * euler_s : edge_s;
    int64_t edge_frame = (int64_t)ceil(edge_s / point_s);
    crt_signal signal = {(double)edge_frame / edge_s, 2, crt_wiring_default(2)};
    crt_scope *scope = crt_scope_create(bench, &signal, err);
    if (!scope)
        return false;
    crt_beam_point points[CRT_STEP_PLOT_POINTS];
    for (int i = 0; i < CRT_STEP_PLOT_POINTS; i++)
        points[i].time_s = edge_s + (i - CRT_STEP_LEAD_POINTS + 1e-6) * point_s;
    float high_v = (float)(STEP_DIV * bench->channel[CRT_B].volts_per_div);
    bool done = true;
    int64_t frame_count = crt_scope_frames_wanted(scope, points[CRT_STEP_PLOT_POINTS - 1].time_s);
    for (int64_t frame = 0; done && frame < frame_count; frame++)
        done = crt_scope_push(scope, (float[]){0, frame < edge_frame ? 0 : high_v}, 1, err);
    crt_scope_trace(scope, points, CRT_STEP_PLOT_POINTS);
    crt_scope_destroy(scope);
    for (int i = 0; i < CRT_STEP_PLOT_POINTS; i++)
        curve->level[i] = (float)(points[i].y_div / STEP_DIV);
    measure(curve, point_s);
    return done;
}

/* A first look, long enough for anything to die away, shows how long is worth drawing. */
static bool choose_span(crt_step_response *response, crt_error *err) {
    crt_settings exact = response->settings;
    exact.integrator = CRT_EXACT;
    exact.euler_step_s = 0;
    double span_s = crt_channels_memory_s(&exact);
    span_s = span_s > 0 ? span_s : IDEAL_SPAN_S;
    crt_step_curve look;
    if (!trace(&exact, span_s / AFTER_POINTS, &look, err))
        return false;
    if (look.settling_s > 0)
        span_s = fmin(span_s, SPAN_IN_SETTLINGS * look.settling_s);
    response->point_s = fmax(span_s, LEAST_EULER_STEPS * response->settings.euler_step_s) / AFTER_POINTS;
    return true;
}

bool crt_step_response_update(crt_step_response *response, const crt_settings *settings, int channel,
                              crt_error *err) {
    crt_settings bench = bench_for(settings, channel);
    if (response->curve_count > 0 && crt_params_equal(crt_settings_table, &bench, &response->settings))
        return true;
    response->settings = bench;
    response->curve_count = bench.euler_step_s > 0 ? (int)CRT_COUNT(response->curves) : 1;
    bool done = choose_span(response, err);
    for (int i = 0; done && i < response->curve_count; i++) {
        bench.integrator = response->curve_count > 1 ? (crt_integrator)i : bench.integrator;
        done = trace(&bench, response->point_s, &response->curves[i], err);
    }
    return done;
}
