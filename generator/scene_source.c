#include "generator/scene_source.h"

#include "base/numeric.h"
#include "generator/oscillators.h"
#include "generator/scene.h"
#include "generator/scene_file.h"
#include "generator/scene_notice.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { BLOCK_FRAMES = 1024, FEWEST_FRAMES_A_REDRAW = 4 };

static const double default_rate_hz = 192000, fade_s = 0.01, poll_interval_s = 0.1;

/* A scene that moves is drawn afresh each time, so these need no new start. */
static const char *const viewing_groups[] = {CRT_GROUP_OUTPUT, CRT_GROUP_ORBIT, CRT_GROUP_DEPTH, NULL};
static const char *const output_groups[] = {CRT_GROUP_OUTPUT, NULL};

typedef struct scene_source {
    crt_source source;
    const crt_scene *scene;

    /* The reader's. */
    crt_scene_options options;
    crt_tracer *tracer; /* NULL for waves. */
    crt_oscillators oscillators;
    crt_outlet outlet;
    crt_scene_file file;
    crt_error file_fault;
    int64_t frame, frames_since_poll;
    bool notice_is_stale;

    pthread_mutex_t lock; /* For what follows. */
    crt_scene_options wished;
    crt_steering steering;
    bool has_wish, has_steering, watches;
    crt_tracer_report report;
} scene_source;

static double local_time_of_day_s(void) {
    struct timespec now;
    struct tm local = {0};
    timespec_get(&now, TIME_UTC);
    tzset();
    localtime_r(&now.tv_sec, &local);
    return 3600.0 * local.tm_hour + 60 * local.tm_min + local.tm_sec + 1e-9 * (double)now.tv_nsec;
}

static bool check_options(const scene_source *self, const crt_scene_options *options, crt_error *err) {
    double rate_hz = self->source.rate_hz, time_of_day_s;
    if (self->scene->tune) {
        crt_wave waves[2];
        self->scene->tune(options, waves);
        return crt_oscillators_check(waves, rate_hz, err);
    }
    if (options->tracer.refresh_hz * FEWEST_FRAMES_A_REDRAW > rate_hz)
        return crt_fail(err, "--refresh: expected at most a quarter of the sample rate, which is %g Hz",
                        rate_hz);
    return crt_scene_clock_time(options, &time_of_day_s, err);
}

static bool draw_scene(void *state, double time_s, crt_drawing *drawing, crt_error *err) {
    const scene_source *self = state;
    if (crt_scene_is_held(&self->options))
        time_s = self->options.hold_s;
    crt_content *content = self->file.content;
    if (content)
        return content->draw(content, &self->options, time_s, drawing, err);
    self->scene->draw(&self->options, time_s, drawing);
    return true;
}

static bool moves(const scene_source *self) {
    const crt_content *content = self->file.content;
    if (crt_scene_is_held(&self->options))
        return false;
    return content ? content->moves(content, &self->options)
                   : self->scene->moves && self->scene->moves(&self->options);
}

static bool retrace(scene_source *self, crt_error *err) {
    crt_subject subject = {draw_scene, self, moves(self),
                           self->file.content && self->file.content->is_ranked};
    self->notice_is_stale = true;
    return crt_tracer_set(self->tracer, &subject, &self->options.tracer, err);
}

static void retune(scene_source *self, int64_t fade_frames) {
    crt_wave waves[2];
    crt_outlet_set(&self->outlet, &self->options, fade_frames);
    if (self->scene->tune) {
        self->scene->tune(&self->options, waves);
        crt_oscillators_tune(&self->oscillators, waves, self->frame, fade_frames);
    }
}

static bool reload(scene_source *self, crt_error *err) {
    self->file_fault.text[0] = '\0';
    self->notice_is_stale = true;
    return !crt_scene_file_load(&self->file, &self->options, &self->file_fault) || retrace(self, err);
}

static bool change_options(scene_source *self, const crt_scene_options *options, crt_error *err) {
    const crt_scene_options old = self->options;
    bool redraws =
        self->tracer && crt_scene_options_differ(&old, options, moves(self) ? viewing_groups : output_groups);
    bool reads_again = self->file.content && (strcmp(old.clock_time.text, options->clock_time.text) != 0 ||
                                              strcmp(old.map.text, options->map.text) != 0 ||
                                              old.voxels_merged != options->voxels_merged);
    self->options = *options;
    self->options.opened_at_s = old.opened_at_s;
    retune(self, (int64_t)ceil(fade_s * self->source.rate_hz));
    return (!reads_again || reload(self, err)) && (!redraws || retrace(self, err));
}

static void follow_steering(scene_source *self) {
    pthread_mutex_lock(&self->lock);
    crt_steering steering = self->steering;
    bool steered = self->has_steering;
    self->steering.turned_deg = self->steering.raised_deg = 0;
    self->has_steering = false;
    pthread_mutex_unlock(&self->lock);
    crt_content *content = self->file.content;
    if (steered && content && content->steer)
        content->steer(content, &steering);
}

/* A wish waits for the fade before it to end. */
static bool take_changes(scene_source *self, crt_error *err) {
    crt_scene_options wished;
    pthread_mutex_lock(&self->lock);
    bool granted = self->has_wish && self->outlet.fade_left == 0, watches = self->watches;
    if (granted) {
        wished = self->wished;
        self->has_wish = false;
    }
    pthread_mutex_unlock(&self->lock);
    follow_steering(self);
    if (granted && !change_options(self, &wished, err))
        return false;
    if (!watches || (double)self->frames_since_poll < poll_interval_s * self->source.rate_hz)
        return true;
    self->frames_since_poll = 0;
    return !crt_scene_file_changed(&self->file) || reload(self, err);
}

static void write_notice(scene_source *self, const crt_tracer_report *report) {
    self->source.notice = crt_scene_notice(self->source.name, self->file_fault.text, self->file.content,
                                           &self->options.tracer, report);
    self->notice_is_stale = false;
}

static void publish_report(scene_source *self) {
    if (!self->tracer)
        return;
    crt_tracer_report report = crt_tracer_get_report(self->tracer);
    if (self->notice_is_stale || report.slowest_hz != self->report.slowest_hz ||
        report.detailed_hz != self->report.detailed_hz ||
        report.left_out_share != self->report.left_out_share)
        write_notice(self, &report);
    pthread_mutex_lock(&self->lock);
    self->report = report;
    pthread_mutex_unlock(&self->lock);
}

static bool read_block(scene_source *self, float *frames, size_t count, crt_error *err) {
    crt_beam_sample samples[BLOCK_FRAMES];
    if (!take_changes(self, err))
        return false;
    if (!self->tracer)
        crt_oscillators_read(&self->oscillators, self->frame, samples, count);
    else if (!crt_tracer_read(self->tracer, samples, count, err))
        return false;
    crt_outlet_write(&self->outlet, samples, frames, count);
    self->frame += (int64_t)count;
    self->frames_since_poll += (int64_t)count;
    return true;
}

static int64_t read_frames(crt_source *source, float *frames, size_t count, crt_error *err) {
    scene_source *self = (scene_source *)source;
    for (size_t done = 0; done < count; done += BLOCK_FRAMES)
        if (!read_block(self, frames + done * source->channel_count, CRT_MIN(count - done, BLOCK_FRAMES),
                        err))
            return crt_source_failed(source, err);
    publish_report(self);
    return (int64_t)count;
}

static int64_t seek_frame(crt_source *source, int64_t frame, crt_error *err) {
    scene_source *self = (scene_source *)source;
    self->frame = frame;
    retune(self, 0);
    return !self->tracer || crt_tracer_seek(self->tracer, frame, err) ? frame
                                                                      : crt_source_failed(source, err);
}

static void close_scene(crt_source *source) {
    scene_source *self = (scene_source *)source;
    crt_tracer_destroy(self->tracer);
    crt_scene_file_release(&self->file);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

static bool start(scene_source *self, const char *name, crt_error *err) {
    const crt_scene *scene = self->scene;
    if (!check_options(self, &self->options, err))
        return false;
    retune(self, 0);
    if (scene->tune)
        return true;
    if (crt_scene_is_file(scene))
        snprintf(self->file.path, sizeof self->file.path, "%s", name);
    self->tracer =
        crt_tracer_create(self->source.rate_hz, crt_scene_layout_can_blank(&self->outlet.layout), err);
    return self->tracer && (scene->draw || crt_scene_file_load(&self->file, &self->options, err)) &&
           retrace(self, err);
}

crt_source *crt_scene_open(const crt_scene_desc *desc, crt_error *err) {
    const crt_scene *scene = crt_scene_find(desc->name, err);
    scene_source *self = scene ? crt_allocate(1, sizeof *self, err) : NULL;
    if (!self)
        return NULL;
    double rate_hz = desc->rate_hz > 0 ? desc->rate_hz : default_rate_hz;
    *self = (scene_source){.source = {.kind = CRT_SOURCE_SCENE,
                                      .rate_hz = rate_hz,
                                      .channel_count = desc->layout.channel_count,
                                      .length_frames = CRT_UNKNOWN_LENGTH,
                                      .read = read_frames,
                                      .seek = seek_frame,
                                      .close = close_scene},
                           .scene = scene,
                           .options = *desc->options,
                           .oscillators = {.rate_hz = rate_hz},
                           .outlet = {.layout = desc->layout},
                           .file = {.scene = scene}};
    self->options.opened_at_s = local_time_of_day_s();
    pthread_mutex_init(&self->lock, NULL);
    snprintf(self->source.name, sizeof self->source.name, "%s", desc->name);
    if (!start(self, desc->name, err)) {
        crt_source_failed(&self->source, err);
        close_scene(&self->source);
        return NULL;
    }
    publish_report(self);
    return &self->source;
}

int64_t crt_scene_redraw_frames_left(crt_source *source, crt_error *err) {
    crt_tracer *tracer = ((scene_source *)source)->tracer;
    int64_t left = tracer ? crt_tracer_frames_left(tracer, err) : 0;
    return left < 0 ? crt_source_failed(source, err) : left;
}

bool crt_scene_configure(crt_source *source, const crt_scene_options *options, crt_error *err) {
    scene_source *self = (scene_source *)crt_source_root(source);
    if (!check_options(self, options, err))
        return false;
    pthread_mutex_lock(&self->lock);
    self->wished = *options;
    self->has_wish = true;
    pthread_mutex_unlock(&self->lock);
    return true;
}

void crt_scene_watch(crt_source *source) {
    scene_source *self = (scene_source *)crt_source_root(source);
    pthread_mutex_lock(&self->lock);
    self->watches = crt_scene_is_file(self->scene);
    pthread_mutex_unlock(&self->lock);
}

void crt_scene_steer(crt_source *source, const crt_steering *steering) {
    scene_source *self = (scene_source *)crt_source_root(source);
    pthread_mutex_lock(&self->lock);
    crt_steering unread = self->steering;
    self->steering = *steering;
    self->steering.turned_deg += unread.turned_deg;
    self->steering.raised_deg += unread.raised_deg;
    self->has_steering = true;
    pthread_mutex_unlock(&self->lock);
}

crt_tracer_report crt_scene_get_report(crt_source *source) {
    scene_source *self = (scene_source *)crt_source_root(source);
    pthread_mutex_lock(&self->lock);
    crt_tracer_report report = self->report;
    pthread_mutex_unlock(&self->lock);
    return report;
}
