#include "tests/capture/signals.h"

#include <stdio.h>
#include <stdlib.h>

float chirp(int64_t frame, int channel) {
    double time_s = (double)frame / RATE_HZ, phase = CRT_TAU * (200 + 30 * time_s) * time_s;
    return (float)round(16000 * (channel ? sin(phase) : 0.7 * cos(phase))) / 32768;
}

void write_chirp_wav(const char *name, int frame_count) {
    uint32_t size = frame_count * 4;
    uint32_t header[] = {0x46464952, 36 + size,   0x45564157,   0x20746D66, 16,  1 | 2 << 16,
                         RATE_HZ,    RATE_HZ * 4, 4 | 16 << 16, 0x61746164, size};
    FILE *file = fopen(name, "wb");
    assert_non_null(file);
    fwrite(header, sizeof header, 1, file);
    for (int i = 0; i < 2 * frame_count; i++)
        fwrite(&(int16_t){(int16_t)(chirp(i / 2, i % 2) * 32768)}, 2, 1, file);
    assert_int_equal(fclose(file), 0);
}

crt_source *open_source(const char *name, crt_capture_options options) {
    crt_error err;
    crt_source *source = crt_capture_open(name, &options, &err);
    if (!source)
        fail_msg("%s", err.text);
    return source;
}

void assert_refused(const char *name, crt_capture_options options, const char *cause) {
    crt_error err = {""};
    crt_source *source = crt_capture_open(name, &options, &err);
    if (source) { /* A stream shows that it is empty only when it is read. */
        float frame[CRT_MAX_CHANNELS];
        int64_t got = source->read(source, frame, 1, &err);
        source->close(source);
        assert_int_equal(got, -1);
    }
    assert_contains(err.text, name);
    assert_contains(err.text, cause);
    assert_null(strchr(err.text, '\n'));
}

int64_t read_chirp(crt_source *source, int64_t first, int64_t count, double tolerance) {
    enum { BLOCK = 1000 };
    assert_int_equal(source->channel_count, 2);
    assert_near(source->rate_hz, RATE_HZ, 0);
    int64_t done = 0;
    for (int64_t got = BLOCK; got == BLOCK; done += got) {
        float frames[BLOCK * 2];
        got = source->read(source, frames, CRT_MIN(BLOCK, count - done), NULL);
        assert_true(got >= 0);
        for (int i = 0; i < 2 * got; i++)
            if (!(fabsf(frames[i] - chirp(first + done + i / 2, i % 2)) <= tolerance))
                fail_msg("%s: frame %ld is wrong", source->name, (long)(first + done + i / 2));
    }
    return done;
}

static int64_t read_counter(crt_source *source, float *frames, size_t count, crt_error *err) {
    counter *self = (counter *)source;
    while (self->position >= self->stall_at)
        crt_clock_sleep(0.002);
    if (self->position >= self->fail_at) {
        crt_error_set(err, "the counter broke");
        return -1;
    }
    int64_t first = self->position, got = (int64_t)count;
    if (source->length_frames != CRT_UNKNOWN_LENGTH)
        got = CRT_MIN(got, source->length_frames - first);
    for (int64_t i = 0; i < 2 * got; i++) {
        int64_t frame = first + i / 2;
        frames[i] = self->waveform ? self->waveform(frame, (int)(i % 2)) : (float)frame;
    }
    self->position += got;
    return got;
}

static int64_t seek_counter(crt_source *source, int64_t frame, crt_error *err) {
    (void)err;
    if (source->length_frames != CRT_UNKNOWN_LENGTH)
        frame = CRT_MIN(frame, source->length_frames);
    ((counter *)source)->position = frame;
    return frame;
}

static void close_counter(crt_source *source) {
    ((counter *)source)->closed = true;
}

crt_source *counter_start(counter *self, crt_source_kind kind, int64_t length_frames) {
    *self = (counter){.source = {.kind = kind,
                                 .rate_hz = RATE_HZ,
                                 .channel_count = 2,
                                 .length_frames = length_frames,
                                 .read = read_counter,
                                 .seek = seek_counter,
                                 .close = close_counter},
                      .stall_at = INT64_MAX,
                      .fail_at = INT64_MAX};
    return &self->source;
}

viewer viewer_start(crt_source *source, crt_player_span span, crt_transport transport) {
    crt_player *player = crt_player_create(source, span, (int[]){0, 1}, &transport, NULL);
    assert_non_null(player);
    return (viewer){.player = player};
}

static void see(viewer *self, float value) {
    if (isnan(value)) {
        self->blanks++;
    } else {
        if (self->frames++ == 0)
            self->first = value;
        else if (value != self->last + 1)
            ++*(self->blank ? &self->cuts : &self->unmarked_jumps);
        self->last = value;
    }
    self->blank = isnan(value);
}

crt_player_status viewer_look(viewer *self) {
    enum { BLOCK = 4096 };
    crt_player_status status = crt_player_get_status(self->player);
    for (size_t got = BLOCK; got == BLOCK;) {
        float frames[BLOCK * 2];
        got = crt_player_take(self->player, frames, BLOCK);
        for (size_t i = 0; i < got; i++)
            see(self, frames[2 * i]);
    }
    return status;
}
