#include "loopback/analysis/dropouts.h"

static const double run_up_s = 0.003, shortest_repeat_s = 0.0005;

/* What would have been heard over a span if the run had gone on through it. */
static bool expect(const crt_take *take, const crt_path_model *model, const crt_run *run, crt_frame_span span,
                   crt_stereo *out, crt_error *err) {
    if (!crt_stereo_allocate(out, span.end - span.start, err))
        return false;
    crt_score_whole(&take->score, crt_run_times(&take->timeline, run, span.start, out->count), out, 0);
    return crt_path_model_apply(model, out, err);
}

static double misfit(const crt_take *take, const crt_stereo *expected, size_t first, size_t frame) {
    double sum = 0;
    for (int c = 0; c < 2; c++) {
        const float *got = take->heard.channel[c] + frame, *want = expected->channel[c] + (frame - first);
        sum += crt_square(got[0] - got[-1] - (want[0] - want[-1]));
    }
    return sum;
}

static double step_power(const crt_take *take, size_t frame) {
    const float *x = take->heard.channel[0] + frame, *y = take->heard.channel[1] + frame;
    return crt_square(x[0] - x[-1]) + crt_square(y[0] - y[-1]);
}

static bool close_gap(const crt_take *take, const crt_path_model *model, crt_run *before, crt_run *after,
                      crt_error *err) {
    double run_up = run_up_s * take->rate_hz, jump = round(after->origin - before->origin);
    crt_frame_span gap = crt_take_span(take, before->end, after->start);
    size_t inserted = jump > 0 ? (size_t)jump : 0;
    crt_frame_span early_span = crt_take_span(take, before->end - run_up, after->start + run_up);
    crt_frame_span late_span = crt_take_span(take, before->end + (double)inserted - run_up,
                                             after->start + (double)inserted + run_up);
    crt_stereo early = {0}, late = {0};
    bool ready = expect(take, model, before, early_span, &early, err) &&
                 expect(take, model, after, late_span, &late, err);
    /* Either copy of a repeat could be the inserted one. The tie goes to the second. */
    double lateness = jump > shortest_repeat_s * take->rate_hz ? 0.1 : 0, cost = 0, least = 0;
    size_t cut = gap.start;
    for (size_t frame = gap.start; ready && frame < gap.end && frame + inserted < late_span.end; frame++) {
        cost += misfit(take, &early, early_span.start, frame) - lateness * step_power(take, frame) -
                misfit(take, &late, late_span.start, frame + inserted);
        if (cost <= least) {
            least = cost;
            cut = frame + 1;
        }
    }
    before->end = (double)cut;
    after->start = fmin((double)(cut + inserted), after->end);
    crt_stereo_free(&early);
    crt_stereo_free(&late);
    return ready;
}

bool crt_close_gaps(const crt_take *take, const crt_path_model *model, crt_error *err) {
    crt_run *runs = take->timeline.runs.items;
    for (size_t i = 1; i < take->timeline.runs.count; i++)
        if (!close_gap(take, model, &runs[i - 1], &runs[i], err))
            return false;
    return true;
}
