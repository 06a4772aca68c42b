/* `crtscope render`: which frames to expose, and when. */
#include "app/export/export.h"
#include "app/export/frame_output.h"
#include "app/inside/film.h"
#include "app/shared/feed.h"
#include "app/shared/message.h"
#include "app/shared/source_name.h"
#include "platform/pool.h"
#include "sim/schedule.h"

#include <math.h>
#include <stdlib.h>

static const double default_at_s = 1;
static const crt_size default_inside_size = {1920, 1080};

/* What the beam did during a frame, and what was heard. */
typedef struct take {
    crt_segments segments;
    crt_samples sound;
    crt_waveforms waves; /* For the inside view. */
} take;

typedef struct render_job {
    crt_frame_output output;
    crt_feed feed;
    crt_renderer *renderer;
    const crt_request *request;
    crt_wave_tracer tracer;
    crt_shutter shutter;

    /* In a sequence the beam runs through one frame while the one before is drawn. */
    take takes[2];
    int64_t frame; /* The one that is drawn. */
    bool has_next, succeeded[2];
    crt_error errors[2];
} render_job;

static double frame_start_s(const render_job *job, int64_t frame) {
    return crt_shutter_opens_s(&job->shutter, frame);
}

static take *take_of(render_job *job, int64_t frame) {
    return &job->takes[frame & 1];
}

static bool run_beam(render_job *job, int64_t frame, crt_error *err) {
    double end_s = frame_start_s(job, frame + 1);
    return crt_feed_fill(&job->feed, end_s, err) &&
           crt_scope_draw(job->feed.scope, end_s, &take_of(job, frame)->segments, err) &&
           crt_feed_take_sound(&job->feed, end_s, &take_of(job, frame)->sound, err);
}

static bool trace_waves(render_job *job, int64_t frame, crt_error *err) {
    const crt_feed *feed = &job->feed;
    if (!job->request->inside)
        return true;
    crt_moment moment = {.settings = &feed->settings,
                         .speed = job->request->speed,
                         .now_s = frame_start_s(job, frame + 1),
                         .paused = job->output.single,
                         .signal = feed->signal,
                         .history = &feed->history,
                         .ended = isfinite(feed->end_s),
                         .leader = feed->scope};
    bool traced = crt_wave_tracer_follow(&job->tracer, &moment, err);
    take_of(job, frame)->waves = job->tracer.waves;
    return traced;
}

static bool draw(render_job *job, int64_t frame, crt_error *err) {
    return job->renderer->expose(job->renderer, &take_of(job, frame)->segments, err) &&
           (!job->request->inside || crt_film_shoot(job->renderer, &take_of(job, frame)->waves, err)) &&
           crt_frame_output_write(&job->output, job->renderer, &take_of(job, frame)->sound, err);
}

/* Builds up the afterglow that `first` has from earlier frames. */
static bool lead_in(render_job *job, int64_t first, crt_error *err) {
    crt_feed *feed = &job->feed;
    crt_segments *segments = &job->takes[0].segments;
    crt_lead_in steps = crt_lead_in_plan(&job->shutter, first);
    if (!crt_feed_skip(feed, crt_lead_in_from_s(&steps), err))
        return false;
    while (steps.left > 0 && crt_lead_in_from_s(&steps) < feed->end_s) {
        if (!crt_feed_fill(feed, crt_lead_in_until_s(&steps), err) ||
            !crt_lead_in_draw(&steps, feed->scope, segments, err) ||
            !job->renderer->expose(job->renderer, segments, err))
            return false;
        crt_progress_show("building afterglow", (double)(steps.count - steps.left) / job->shutter.fps,
                          (double)steps.count / job->shutter.fps);
    }
    crt_progress_clear();
    crt_scope_take_status(job->feed.scope); /* The user hears only about the frames that they asked for. */
    return true;
}

/* A pipe cannot go back once its end is found, so the last second waits in the scope's queue. */
static bool find_default_at(render_job *job, double *at_s, crt_error *err) {
    crt_feed *feed = &job->feed;
    double latest_s = fmin(feed->start_s + default_at_s, feed->stop_s);
    if (!crt_feed_skip(feed, feed->start_s - (double)(job->shutter.lead_in_count + 1) / job->shutter.fps,
                       err) ||
        !crt_feed_check_start(feed, err) || !crt_feed_fill(feed, latest_s, err))
        return false;
    *at_s = fmin(latest_s, feed->end_s);
    return true;
}

static bool render_still(render_job *job, double at_s, crt_error *err) {
    crt_feed *feed = &job->feed;
    double rate_hz = feed->source->rate_hz;
    if (at_s == 0 && !find_default_at(job, &at_s, err))
        return false;
    if (at_s < feed->start_s || crt_is_past(at_s, feed->stop_s, rate_hz))
        return crt_fail(err, "--at %.10g s is outside the span of --start and --duration", at_s);
    job->shutter.origin_s = at_s;
    if (!lead_in(job, -1, err) || !crt_feed_fill(feed, at_s, err))
        return false;
    if (crt_is_past(at_s, feed->end_s, rate_hz) || feed->end_s == 0)
        return crt_refuse_past_end(feed->source, "--at", at_s, feed->end_s, err);
    return run_beam(job, -1, err) && trace_waves(job, -1, err) && draw(job, -1, err);
}

/* Runs the beam through `frame`, if that is within the span. */
static bool prepare(render_job *job, int64_t frame, crt_error *err) {
    crt_feed *feed = &job->feed;
    if (frame < crt_feed_end_step(feed, job->shutter.fps) &&
        !crt_feed_fill(feed, frame_start_s(job, frame + 1), err))
        return false;
    /* Reading may have found the end just now. */
    job->has_next = frame < crt_feed_end_step(feed, job->shutter.fps);
    return !job->has_next || (run_beam(job, frame, err) && trace_waves(job, frame, err));
}

/* Task 0 stays on this thread, where the OpenGL context is. */
static void draw_or_prepare(void *context, int task, int worker) {
    (void)worker;
    render_job *job = context;
    job->succeeded[task] =
        task == 0 ? draw(job, job->frame, &job->errors[0]) : prepare(job, job->frame + 1, &job->errors[1]);
}

static bool render_sequence(render_job *job, bool has_sound, crt_error *err) {
    job->frame = crt_feed_first_step(&job->feed, job->shutter.fps);
    if (!crt_frame_output_begin(&job->output, job->renderer, has_sound ? job->feed.source->rate_hz : 0,
                                err) ||
        !lead_in(job, job->frame, err) || !crt_feed_check_start(&job->feed, err) ||
        !prepare(job, job->frame, err))
        return false;
    if (!job->has_next)
        return crt_fail(err, "no frame begins in so short a span; raise --fps");
    crt_pool *pool = crt_pool_create(2, err);
    bool going = pool != NULL;
    for (; going && job->has_next; job->frame++) {
        crt_pool_run(pool, 2, draw_or_prepare, job);
        going = (job->succeeded[0] && job->succeeded[1]) ||
                crt_fail(err, "%s", job->errors[job->succeeded[0]].text);
        crt_feed_show_progress(&job->feed, "rendering", frame_start_s(job, job->frame + 1));
    }
    crt_pool_destroy(pool);
    return going;
}

/* The phosphor's picture is then only a part of the frame, and gets a size to suit. */
static bool open_film(render_job *job, crt_size *picture_size, crt_error *err) {
    if (job->output.format == CRT_FRAME_PFM)
        return crt_fail(err, "a .pfm holds the phosphor's light alone; with --inside use .png or a video");
    if (job->request->renderer == CRT_RENDERER_CPU)
        return crt_fail(err, "--inside is drawn with OpenGL; leave out --renderer cpu");
    job->renderer = crt_film_create(job->request, picture_size, err);
    return job->renderer || crt_fail_in(err, "--inside");
}

static bool run_job(render_job *job, crt_request *request, crt_error *err) {
    job->request = request;
    if (request->inside && !request->size_given)
        request->settings.size = default_inside_size;
    if (!crt_frame_output_open(&job->output, request, err))
        return false;
    bool single = job->output.single;
    if (request->at_s > 0 && !single)
        return crt_fail(err, "--at picks a single picture; choose many frames with --start and --duration");
    crt_request slowed = *request;
    crt_settings_slow_down(&slowed.settings, request->speed);
    if (request->inside && !open_film(job, &slowed.settings.size, err))
        return false;
    job->shutter = crt_shutter_for(&slowed.settings);
    bool has_sound = job->output.format == CRT_FRAME_VIDEO && !request->mute && request->speed == 1 &&
                     crt_source_form_of(request->source) != CRT_FORM_ILDA;
    double sound_from_s =
        has_sound ? frame_start_s(job, crt_step_at_or_after(request->start_s, job->shutter.fps)) : INFINITY;
    if (!crt_feed_open(&job->feed, &slowed, sound_from_s, err))
        return false;
    bool ready =
        request->inside
            ? job->renderer->configure(job->renderer, &slowed.settings, err)
            : (job->renderer = crt_renderer_open(request->renderer, &slowed.settings, !single, err)) != NULL;
    return ready && (single ? render_still(job, request->at_s, err) : render_sequence(job, has_sound, err));
}

bool crt_render_run(const crt_request *request, crt_error *err) {
    render_job job = {0};
    crt_request fitted = *request;
    bool done = crt_frame_output_close(&job.output, run_job(&job, &fitted, err), err);
    if (done)
        crt_feed_report(&job.feed);
    if (job.renderer)
        job.renderer->destroy(job.renderer);
    for (int i = 0; i < 2; i++) {
        free(job.takes[i].segments.items);
        free(job.takes[i].sound.items);
    }
    crt_wave_tracer_reset(&job.tracer);
    crt_feed_close(&job.feed);
    return done;
}
