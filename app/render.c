/* `crtscope render`: which frames to expose, and when. */
#include "app/command.h"
#include "app/feed.h"
#include "app/frame_output.h"
#include "sim/phosphor.h"

#include <math.h>
#include <stdlib.h>

static const double default_at_s = 1;

typedef struct render_job {
    crt_frame_output output;
    crt_feed feed;
    crt_renderer *renderer;
    crt_segments segments;
    double fps;
    int64_t lead_in_count; /* How many earlier frames leave afterglow in a frame. */
    double origin_s;       /* Frame k is exposed from origin_s + k / fps. */
} render_job;

static double frame_start_s(const render_job *job, int64_t frame) {
    return job->origin_s + (double)frame / job->fps;
}

static bool expose(render_job *job, int64_t frame, crt_error *err) {
    double end_s = frame_start_s(job, frame + 1);
    return crt_feed_fill(&job->feed, end_s, err) &&
           crt_scope_draw(job->feed.scope, end_s, &job->segments, err) &&
           job->renderer->expose(job->renderer, &job->segments, err);
}

/* Builds up the afterglow that `first` would have had if every frame before it had been drawn. */
static bool lead_in(render_job *job, int64_t first, crt_error *err) {
    int64_t frame = first - job->lead_in_count;
    if (!crt_feed_skip(&job->feed, frame_start_s(job, frame), err))
        return false;
    for (; frame < first && frame_start_s(job, frame) < job->feed.end_s; frame++)
        if (frame_start_s(job, frame + 1) > 0 && !expose(job, frame, err))
            return false;
    crt_scope_take_status(job->feed.scope); /* The user hears only about the frames that they asked for. */
    return true;
}

/* A pipe cannot go back once its end is found, so the last second waits in the scope's queue. */
static bool find_default_at(render_job *job, double *at_s, crt_error *err) {
    crt_feed *feed = &job->feed;
    double latest_s = fmin(feed->start_s + default_at_s, feed->stop_s);
    if (!crt_feed_skip(feed, feed->start_s - (double)(job->lead_in_count + 1) / job->fps, err) ||
        !crt_feed_check_start(feed, err) || !crt_feed_fill(feed, latest_s, err))
        return false;
    *at_s = fmin(latest_s, feed->end_s);
    return true;
}

static bool render_still(render_job *job, double at_s, crt_error *err) {
    crt_feed *feed = &job->feed;
    double margin_s = 0.5 / feed->source->rate_hz; /* A length that was rounded for display still works. */
    if (at_s == 0 && !find_default_at(job, &at_s, err))
        return false;
    if (at_s < feed->start_s || at_s > feed->stop_s + margin_s)
        return crt_fail(err, "--at %.10g s is outside the span of --start and --duration", at_s);
    job->origin_s = at_s;
    if (!lead_in(job, -1, err) || !crt_feed_fill(feed, at_s, err))
        return false;
    if (at_s > feed->end_s + margin_s || feed->end_s == 0)
        return crt_feed_refuse_past_end(feed, "--at", at_s, err);
    return expose(job, -1, err) && crt_frame_output_write(&job->output, job->renderer, err);
}

static bool render_sequence(render_job *job, crt_error *err) {
    crt_feed *feed = &job->feed;
    int64_t first = crt_feed_first_step(feed, job->fps);
    if (!lead_in(job, first, err) || !crt_feed_check_start(feed, err))
        return false;
    for (int64_t frame = first;; frame++) {
        double end_s = frame_start_s(job, frame + 1);
        if (frame < crt_feed_end_step(feed, job->fps) && !crt_feed_fill(feed, end_s, err))
            return false;
        if (frame >= crt_feed_end_step(feed, job->fps)) /* Reading may have found the end just now. */
            return frame > first || crt_fail(err, "no frame begins in so short a span; raise --fps");
        if (!expose(job, frame, err) || !crt_frame_output_write(&job->output, job->renderer, err))
            return false;
        crt_feed_show_progress(feed, "rendering", end_s);
    }
}

static bool run_job(render_job *job, const crt_request *request, crt_error *err) {
    if (!crt_frame_output_open(&job->output, request, err))
        return false;
    if (request->at_s > 0 && !job->output.single)
        return crt_fail(err, "--at picks a single picture; choose many frames with --start and --duration");
    if (!crt_feed_open(&job->feed, request, err))
        return false;
    job->renderer = crt_gl_renderer_create_headless(err);
    if (!job->renderer || !job->renderer->configure(job->renderer, &request->settings, err))
        return false;
    return job->output.single ? render_still(job, request->at_s, err) : render_sequence(job, err);
}

bool crt_render_run(const crt_request *request, crt_error *err) {
    render_job job = {.fps = request->settings.fps};
    job.lead_in_count = (int64_t)ceil(crt_phosphor_memory_s(&request->settings) * job.fps);
    bool done = crt_frame_output_close(&job.output, run_job(&job, request, err), err);
    if (done)
        crt_feed_report(&job.feed);
    if (job.renderer)
        job.renderer->destroy(job.renderer);
    free(job.segments.items);
    crt_feed_close(&job.feed);
    return done;
}
